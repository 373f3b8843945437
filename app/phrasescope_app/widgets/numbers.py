"""Numbers as they are printed: with a true minus sign, and never as minus zero."""


def rounded(value: float, decimals: int = 2) -> str:
    return f"{value:z,.{decimals}f}".replace("-", "−")


def correlation(value: float, decimals: int = 2) -> str:
    """With no leading zero."""
    text = rounded(value, decimals)
    return text.replace("0.", ".") if abs(value) < 1 else text
