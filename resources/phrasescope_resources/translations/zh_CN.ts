<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<extra-credit>Model-made: a language model wrote this translation, and no native speaker has checked it.</extra-credit>
<context>
<name>Window</name>
<message>
<source> (it was in the fit)</source>
<translation>（它参与了拟合）</translation>
</message>
<message>
<source> (trained on these trees)</source>
<translation>（用这些树训练过）</translation>
</message>
<message>
<source> (tuned)</source>
<translation>（已调参）</translation>
</message>
<message>
<source> ({:.3f} to {:.3f})</source>
<translation>（{0} 至 {1}）</translation>
</message>
<message>
<source> As in its published figures, this set's headline is the mean of its groups.</source>
<translation>与已发表的结果一致，此数据集的总分是各组的平均值。</translation>
</message>
<message>
<source> English or Chinese: plain or compressed files, folders, Wikipedia dumps, tables or JSON Lines.</source>
<translation>中英文均可：纯文本或压缩文件、文件夹、维基百科转储、表格或 JSON Lines。</translation>
</message>
<message>
<source> F1 on the treebank: {:.2f} before, {:.2f} after.</source>
<translation>树库上的 F1：之前 {0}，之后 {1}。</translation>
</message>
<message>
<source> Not in this space: {}.</source>
<translation>不在此空间中：{0}。</translation>
</message>
<message>
<source> Open a treebank for more.</source>
<translation>打开树库可得到更多。</translation>
</message>
<message>
<source> The plot uses the setting that is best on all items: {}.</source>
<translation>图中使用在全部项目上最优的设置：{0}。</translation>
</message>
<message>
<source> Tuned settings are cross-validated.</source>
<translation>调过的参数经过交叉验证。</translation>
</message>
<message>
<source> and </source>
<translation> 以及 </translation>
</message>
<message>
<source> and {:,} more</source>
<translation> 等另外 {0} 个</translation>
</message>
<message>
<source> the encoder</source>
<translation>编码器</translation>
</message>
<message>
<source> {} already comes within {} of it.</source>
<translation>{0} 与它的差距已在 {1} 以内。</translation>
</message>
<message>
<source> · composed: {}</source>
<translation> · 组合而成：{0}</translation>
</message>
<message>
<source> · {:.0%} here</source>
<translation> · 此处 {0}</translation>
</message>
<message>
<source>&amp;About</source>
<translation>关于(&amp;A)</translation>
</message>
<message>
<source>&amp;Export</source>
<translation>导出(&amp;E)</translation>
</message>
<message>
<source>&amp;File</source>
<translation>文件(&amp;F)</translation>
</message>
<message>
<source>&amp;Get data…</source>
<translation>获取数据(&amp;G)…</translation>
</message>
<message>
<source>&amp;Help</source>
<translation>帮助(&amp;H)</translation>
</message>
<message>
<source>&amp;Help on this tab</source>
<translation>此标签页的帮助(&amp;H)</translation>
</message>
<message>
<source>&amp;Open…</source>
<translation>打开(&amp;O)…</translation>
</message>
<message>
<source>&amp;Quit</source>
<translation>退出(&amp;Q)</translation>
</message>
<message>
<source>&amp;Save workspace…</source>
<translation>保存工作区(&amp;S)…</translation>
</message>
<message>
<source>&amp;Theme</source>
<translation>主题(&amp;T)</translation>
</message>
<message>
<source>&amp;View</source>
<translation>视图(&amp;V)</translation>
</message>
<message>
<source>, </source>
<translation>、</translation>
</message>
<message>
<source>, and {:,} too long</source>
<translation>，另有 {0} 句过长</translation>
</message>
<message>
<source>, and {} is free</source>
<translation>，可用 {0}</translation>
</message>
<message>
<source>, plus a few seconds to compile the first time</source>
<translation>。首次运行还要编译几秒。</translation>
</message>
<message>
<source>, with </source>
<translation>，加上 </translation>
</message>
<message>
<source>.</source>
<translation>。</translation>
</message>
<message>
<source>3CosMul and other options</source>
<translation>3CosMul 及其他选项</translation>
</message>
<message>
<source>3CosMul score for {}</source>
<translation>{0} 的 3CosMul 得分</translation>
</message>
<message>
<source>95% interval</source>
<translation>95% 区间</translation>
</message>
<message>
<source>: those that every space covers.</source>
<translation>，即所有空间都覆盖的部分。</translation>
</message>
<message>
<source>A Chinese idiom: 吃醋</source>
<translation>中文习语：吃醋</translation>
</message>
<message>
<source>A close rival groups {}, and costs {}.</source>
<translation>另一种读法把{0}组在一起，得分只低 {1}。</translation>
</message>
<message>
<source>A corrected tree</source>
<translation>更正过的树</translation>
</message>
<message>
<source>A garden path</source>
<translation>花园幽径句</translation>
</message>
<message>
<source>A long sentence</source>
<translation>长句</translation>
</message>
<message>
<source>A noun phrase with an adjective somewhere in it</source>
<translation>内部含有形容词的名词短语</translation>
</message>
<message>
<source>A noun phrase with no article</source>
<translation>不带冠词的名词短语</translation>
</message>
<message>
<source>A parser learns from a treebank</source>
<translation>分析器从树库中学习</translation>
</message>
<message>
<source>A pattern</source>
<translation>通配模式</translation>
</message>
<message>
<source>A pattern has no neighbours. Type a word, a phrase or an expression.</source>
<translation>通配模式没有近邻。请输入词、短语或表达式。</translation>
</message>
<message>
<source>A phrase</source>
<translation>一个短语</translation>
</message>
<message>
<source>A phrase's own vector, taken from its contexts in a corpus, shows which operator rebuilds it best and which phrases are idioms.</source>
<translation>短语自身的向量取自它在语料库中的上下文，可以显示哪个算子最能重建它，以及哪些短语是习语。</translation>
</message>
<message>
<source>A phrase, such as black hair or (red wine) glass</source>
<translation>短语，例如 古代诗歌 或（红色葡萄酒）杯子</translation>
</message>
<message>
<source>A phrase, without spaces</source>
<translation>短语，无需空格</translation>
</message>
<message>
<source>A relative clause</source>
<translation>关系从句</translation>
</message>
<message>
<source>A sentence, or several</source>
<translation>一个或多个句子</translation>
</message>
<message>
<source>A small elephant is an elephant</source>
<translation>small elephant 仍是大象</translation>
</message>
<message>
<source>A small number is the word's rank in the other space.</source>
<translation>小号数字是该词在另一个空间中的排名。</translation>
</message>
<message>
<source>A sum is as much “small” as “elephant”, so it lands among words for size. A lexical function lets the adjective act on the noun, and the result stays among the animals.</source>
<translation>求和时 small（小）与 elephant（大象）各占一半，结果落在表示大小的词中间。词汇函数让形容词作用于名词，近邻仍然都是动物。</translation>
</message>
<message>
<source>A sum keeps every context that either word has, so the virus brings in “dna”. A product keeps only those that both have.</source>
<translation>求和保留任一个词的上下文，于是 virus（病毒）带来了 dna。求积只保留两个词都有的。</translation>
</message>
<message>
<source>A tgrep pattern, such as VP &lt; (PP &lt; (IN &lt; with))</source>
<translation>tgrep 模式，例如 VP &lt; (PP &lt; (IN &lt; with))</translation>
</message>
<message>
<source>A training run keeps its last snapshot, which is offered at the next start.</source>
<translation>训练会保留最后的快照，下次启动时可以恢复。</translation>
</message>
<message>
<source>A verb with two objects</source>
<translation>带双宾语的动词</translation>
</message>
<message>
<source>A word</source>
<translation>一个词</translation>
</message>
<message>
<source>A word, a phrase, king - man + woman, or un*able</source>
<translation>词、短语、国王 - 男人 + 女人，或 *主义</translation>
</message>
<message>
<source>A {} run was cut short. Its last snapshot was saved.</source>
<translation>一次 {0} 训练被中断，其最后的快照已保存。</translation>
</message>
<message>
<source>About {} and {} of memory</source>
<translation>约需 {0!t}、{1} 内存</translation>
</message>
<message>
<source>Above, what each dependent passes to its head. Below, what each head passes to its dependent. The thicker the arc, the more open its gate. Point at a word to see what predicts it.</source>
<translation>上方是各依存词传给中心词的信息，下方是各中心词传给依存词的信息。弧越粗，门开得越大。指向一个词，可查看它由什么预测。</translation>
</message>
<message>
<source>Add</source>
<translation>添加</translation>
</message>
<message>
<source>Add a pair</source>
<translation>添加一对</translation>
</message>
<message>
<source>Add a pretrained transformer's vector, and see how close each operator comes to it.</source>
<translation>加入预训练 Transformer 的向量，看看各算子与它有多接近。</translation>
</message>
<message>
<source>Add a second corpus</source>
<translation>请再添加一个语料库</translation>
</message>
<message>
<source>Add it to the library</source>
<translation>加入资料库</translation>
</message>
<message>
<source>Add ratings</source>
<translation>添加评分</translation>
</message>
<message>
<source>Add the ready-made lesson.</source>
<translation>加入现成的课例。</translation>
</message>
<message>
<source>Add to the library</source>
<translation>加入资料库</translation>
</message>
<message>
<source>Add to the system's &amp;menu</source>
<translation>加入系统菜单(&amp;M)</translation>
</message>
<message>
<source>Add {} at random</source>
<translation>随机添加 {0} 对</translation>
</message>
<message>
<source>Adds {} to the tree's score</source>
<translation>为树的得分贡献 {0}</translation>
</message>
<message>
<source>After</source>
<translation>之后</translation>
</message>
<message>
<source>Against {}</source>
<translation>对比 {0}</translation>
</message>
<message>
<source>Agreement</source>
<translation>一致度</translation>
</message>
<message>
<source>Agreement between operators</source>
<translation>算子之间的一致度</translation>
</message>
<message>
<source>Agreement with people on how literal compounds are</source>
<translation>与人工评分的一致度：复合词的字面程度</translation>
</message>
<message>
<source>Agreement with people on phrase pairs</source>
<translation>与人工评分的一致度：短语对</translation>
</message>
<message>
<source>Agreement with people on word pairs</source>
<translation>与人工评分的一致度：词对</translation>
</message>
<message>
<source>Agreement: F1 {:.0f}. Ringed phrases are in one tree only.</source>
<translation>一致度：F1 {0}。圈出的短语只见于其中一棵树。</translation>
</message>
<message>
<source>Aligned by Procrustes. Rings are the other space.</source>
<translation>经 Procrustes 对齐。圆环是另一个空间。</translation>
</message>
<message>
<source>All</source>
<translation>全部</translation>
</message>
<message>
<source>All data sets</source>
<translation>全部数据集</translation>
</message>
<message>
<source>All of them</source>
<translation>全选</translation>
</message>
<message>
<source>All of them, as one corpus</source>
<translation>全部，作为一个语料库</translation>
</message>
<message>
<source>All tested</source>
<translation>全部受检词</translation>
</message>
<message>
<source>All words</source>
<translation>全部词</translation>
</message>
<message>
<source>All {} groups…</source>
<translation>全部 {0} 组…</translation>
</message>
<message>
<source>Along the groups</source>
<translation>各组间的变化</translation>
</message>
<message>
<source>Along the tree</source>
<translation>沿树组合</translation>
</message>
<message>
<source>Also see what changes in</source>
<translation>同时查看以下树库的变化</translation>
</message>
<message>
<source>An analogy</source>
<translation>类比</translation>
</message>
<message>
<source>An analogy in Chinese</source>
<translation>中文类比</translation>
</message>
<message>
<source>An export has every value, and the command that makes it.</source>
<translation>导出的文件包含全部数值，以及生成它的命令。</translation>
</message>
<message>
<source>An idiom: red tape</source>
<translation>习语：red tape</translation>
</message>
<message>
<source>An instrument</source>
<translation>工具</translation>
</message>
<message>
<source>Analogies answered correctly</source>
<translation>类比题的正确率</translation>
</message>
<message>
<source>Another language needs a treebank to train on.</source>
<translation>其他语言需要用树库来训练。</translation>
</message>
<message>
<source>Another phrase</source>
<translation>另一个短语</translation>
</message>
<message>
<source>Answers</source>
<translation>答案</translation>
</message>
<message>
<source>Any phrase</source>
<translation>任意短语</translation>
</message>
<message>
<source>Apply</source>
<translation>应用</translation>
</message>
<message>
<source>As written</source>
<translation>按原样</translation>
</message>
<message>
<source>Attach a corpus to read any word in its passages. The text is never put in the space's file.</source>
<translation>关联一个语料库，即可在原文中查看任何词。文本不会写入空间文件。</translation>
</message>
<message>
<source>Attach a folder…</source>
<translation>关联文件夹…</translation>
</message>
<message>
<source>Attach other files…</source>
<translation>关联其他文件…</translation>
</message>
<message>
<source>Back</source>
<translation>后退</translation>
</message>
<message>
<source>Back to all</source>
<translation>返回全部</translation>
</message>
<message>
<source>Back to the fitted or default values.</source>
<translation>恢复为拟合值或默认值。</translation>
</message>
<message>
<source>Before</source>
<translation>之前</translation>
</message>
<message>
<source>Beside a baseline, on public data</source>
<translation>在公开数据上与基线对比</translation>
</message>
<message>
<source>Best tree</source>
<translation>最优树</translation>
</message>
<message>
<source>Best trees</source>
<translation>候选树</translation>
</message>
<message>
<source>Best, cross-validated</source>
<translation>最佳（交叉验证）</translation>
</message>
<message>
<source>Beyond the noise</source>
<translation>超出噪声</translation>
</message>
<message>
<source>Binary</source>
<translation>二叉</translation>
</message>
<message>
<source>Binding</source>
<translation>绑定</translation>
</message>
<message>
<source>Binding: who is the lover?</source>
<translation>绑定：lover 是谁？</translation>
</message>
<message>
<source>Both</source>
<translation>两者</translation>
</message>
<message>
<source>Both trees</source>
<translation>两棵树</translation>
</message>
<message>
<source>Brackets: (red wine) glass</source>
<translation>括号：(red wine) glass</translation>
</message>
<message>
<source>Bring some data</source>
<translation>请提供数据</translation>
</message>
<message>
<source>Bring some text</source>
<translation>请提供文本</translation>
</message>
<message>
<source>Browse</source>
<translation>浏览</translation>
</message>
<message>
<source>By </source>
<translation>分析器：</translation>
</message>
<message>
<source>By cluster</source>
<translation>按聚类</translation>
</message>
<message>
<source>By frequency</source>
<translation>按词频</translation>
</message>
<message>
<source>By rule</source>
<translation>按规则</translation>
</message>
<message>
<source>By similarity</source>
<translation>按相似度</translation>
</message>
<message>
<source>By words</source>
<translation>按词</translation>
</message>
<message>
<source>By {}</source>
<translation>按 {0}</translation>
</message>
<message>
<source>Cancel</source>
<translation>取消</translation>
</message>
<message>
<source>Cancel download</source>
<translation>取消下载</translation>
</message>
<message>
<source>Cancelled</source>
<translation>已取消</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>已取消。</translation>
</message>
<message>
<source>Candidate merges</source>
<translation>候选合并</translation>
</message>
<message>
<source>Candidates</source>
<translation>候选</translation>
</message>
<message>
<source>Cannot tell</source>
<translation>无法判断</translation>
</message>
<message>
<source>Cannot tell: </source>
<translation>无法判断：</translation>
</message>
<message>
<source>Capitals</source>
<translation>首都</translation>
</message>
<message>
<source>Category pairs</source>
<translation>范畴对</translation>
</message>
<message>
<source>Change</source>
<translation>变化</translation>
</message>
<message>
<source>Change columns…</source>
<translation>更改列…</translation>
</message>
<message>
<source>Changed words</source>
<translation>变化的词</translation>
</message>
<message>
<source>Chart</source>
<translation>线图</translation>
</message>
<message>
<source>Checking the data…</source>
<translation>正在检查数据…</translation>
</message>
<message>
<source>Children</source>
<translation>子节点</translation>
</message>
<message>
<source>Chinese binding: 老师, 学生, 图书馆</source>
<translation>中文绑定：老师、学生、图书馆</translation>
</message>
<message>
<source>Chinese needs no spaces: this is 古代, ancient, and 诗歌, poetry. Their sum finds the one word for the two, 古诗.</source>
<translation>中文不需要空格：这里切分为“古代”和“诗歌”。二者相加，最近的词正是“古诗”。</translation>
</message>
<message>
<source>Chinese word order: 狗咬人</source>
<translation>中文词序：狗咬人</translation>
</message>
<message>
<source>Chinese: a modifier with 的</source>
<translation>中文：带“的”的修饰语</translation>
</message>
<message>
<source>Chinese: a phrase with 把 or 被</source>
<translation>中文：带“把”或“被”的短语</translation>
</message>
<message>
<source>Chinese: a verb that takes a verb</source>
<translation>中文：带动词宾语的动词</translation>
</message>
<message>
<source>Chinese: an object after 把</source>
<translation>中文：把字句</translation>
</message>
<message>
<source>Chinese: several sentences</source>
<translation>中文：多个句子</translation>
</message>
<message>
<source>Chinese: traditional characters</source>
<translation>中文：繁体字</translation>
</message>
<message>
<source>Chinese: two readings</source>
<translation>中文：两种读法</translation>
</message>
<message>
<source>Chinese: 古代诗歌</source>
<translation>中文：古代诗歌</translation>
</message>
<message>
<source>Choose a corpus to take phrases from</source>
<translation>选择用于提取短语的语料库</translation>
</message>
<message>
<source>Choose a corpus…</source>
<translation>选择语料库…</translation>
</message>
<message>
<source>Choose a folder</source>
<translation>选择文件夹</translation>
</message>
<message>
<source>Choose a folder…</source>
<translation>选择文件夹…</translation>
</message>
<message>
<source>Choose a method and its data, check the preview, and press Train. Runs wait their turn, and each result lands in the library. Stop keeps what has been learned so far. Sweep tries several values of one setting, and Provenance shows how the current space was made. Try it runs any method or parser beside a baseline, on public data.</source>
<translation>选择方法和数据，检查预览，然后按“训练”。各次训练依次排队，结果都会加入资料库。“停止”保留已学到的结果。“参数扫描”尝试一项设置的多个取值，“来源记录”显示当前空间是如何生成的。“试一试”在公开数据上把任一方法或分析器与基线对比。</translation>
</message>
<message>
<source>Choose a space in the library.</source>
<translation>请在资料库中选择一个空间。</translation>
</message>
<message>
<source>Choose corpora to test…</source>
<translation>选择要检验的语料库…</translation>
</message>
<message>
<source>Choose files</source>
<translation>选择文件</translation>
</message>
<message>
<source>Choose files…</source>
<translation>选择文件…</translation>
</message>
<message>
<source>Choose groups…</source>
<translation>选择组…</translation>
</message>
<message>
<source>Choose one in the library to see how it was made.</source>
<translation>在资料库中选择一个，即可查看它是如何生成的。</translation>
</message>
<message>
<source>Choose the word list…</source>
<translation>选择词表…</translation>
</message>
<message>
<source>Choose…</source>
<translation>请选择…</translation>
</message>
<message>
<source>Clear</source>
<translation>清除</translation>
</message>
<message>
<source>Click a node, or drag over words to ask what if.</source>
<translation>单击节点，或拖选几个词来提出假设。</translation>
</message>
<message>
<source>Click a point to read it. Shift-drag to list some.</source>
<translation>单击一个点可阅读原文。按住 Shift 拖动可列出一部分。</translation>
</message>
<message>
<source>Close</source>
<translation>关闭</translation>
</message>
<message>
<source>Close the passage</source>
<translation>关闭原文</translation>
</message>
<message>
<source>Code </source>
<translation>编码 </translation>
</message>
<message>
<source>Colour</source>
<translation>颜色</translation>
</message>
<message>
<source>Colouring the map</source>
<translation>正在着色</translation>
</message>
<message>
<source>Column names</source>
<translation>列名</translation>
</message>
<message>
<source>Column {}</source>
<translation>第 {0} 列</translation>
</message>
<message>
<source>Columns</source>
<translation>列</translation>
</message>
<message>
<source>Columns read</source>
<translation>读取的列</translation>
</message>
<message>
<source>Columns read: {}.</source>
<translation>读取的列：{0}。</translation>
</message>
<message>
<source>Comes back as</source>
<translation>取回的词</translation>
</message>
<message>
<source>Comma (1,5)</source>
<translation>逗号 (1,5)</translation>
</message>
<message>
<source>Command</source>
<translation>命令</translation>
</message>
<message>
<source>Compare</source>
<translation>比较</translation>
</message>
<message>
<source>Compare corpora</source>
<translation>比较语料库</translation>
</message>
<message>
<source>Compare spaces  </source>
<translation>比较空间  </translation>
</message>
<message>
<source>Compare with</source>
<translation>比较对象</translation>
</message>
<message>
<source>Compare with another phrase, or across spaces</source>
<translation>与另一个短语比较，或跨空间比较</translation>
</message>
<message>
<source>Comparing</source>
<translation>正在比较</translation>
</message>
<message>
<source>Comparing the operators</source>
<translation>正在比较算子</translation>
</message>
<message>
<source>Comparing the texts</source>
<translation>正在比较文本</translation>
</message>
<message>
<source>Comparing two spaces</source>
<translation>正在比较两个空间</translation>
</message>
<message>
<source>Comparing {} spaces  </source>
<translation>比较 {0} 个空间  </translation>
</message>
<message>
<source>Compiling for this computer, which is needed only once</source>
<translation>正在为本机编译，只需一次</translation>
</message>
<message>
<source>Complete</source>
<translation>完成</translation>
</message>
<message>
<source>Compose</source>
<translation>组合</translation>
</message>
<message>
<source>Compose phrases this way in Explore and Parse.</source>
<translation>在“探索”和“句法”中以此方式组合短语。</translation>
</message>
<message>
<source>Compose with this sense</source>
<translation>用此义项组合</translation>
</message>
<message>
<source>Compose “{}”</source>
<translation>组合“{0}”</translation>
</message>
<message>
<source>Composed</source>
<translation>组合</translation>
</message>
<message>
<source>Composed by: {}</source>
<translation>组合方式：{0!t}</translation>
</message>
<message>
<source>Composed from 吃, eat, and 醋, vinegar, it is about food under every operator. As one word it means to be jealous: look up 吃醋 in Explore.</source>
<translation>由“吃”和“醋”组合，各算子得到的都是饮食，没有嫉妒的意思。在“探索”中查一查“吃醋”这个词，比较一下。</translation>
</message>
<message>
<source>Composing</source>
<translation>正在组合</translation>
</message>
<message>
<source>Composing the list</source>
<translation>正在组合列表</translation>
</message>
<message>
<source>Composition</source>
<translation>组合</translation>
</message>
<message>
<source>Compound</source>
<translation>复合词</translation>
</message>
<message>
<source>Computing the gates</source>
<translation>正在计算门控</translation>
</message>
<message>
<source>Concordance</source>
<translation>索引行</translation>
</message>
<message>
<source>Context</source>
<translation>上下文</translation>
</message>
<message>
<source>Contexts</source>
<translation>上下文</translation>
</message>
<message>
<source>Contexts that “{}” and “{}” share</source>
<translation>“{0}”与“{1}”共有的上下文</translation>
</message>
<message>
<source>Coordination</source>
<translation>并列</translation>
</message>
<message>
<source>Copy</source>
<translation>复制</translation>
</message>
<message>
<source>Copy as {}</source>
<translation>复制为 {0}</translation>
</message>
<message>
<source>Copy details</source>
<translation>复制详细信息</translation>
</message>
<message>
<source>Copy or save</source>
<translation>复制或保存</translation>
</message>
<message>
<source>Copy or save both trees as one figure</source>
<translation>把两棵树作为一幅图复制或保存</translation>
</message>
<message>
<source>Copy or save this view as a figure</source>
<translation>把此视图作为图复制或保存</translation>
</message>
<message>
<source>Copying</source>
<translation>正在复制</translation>
</message>
<message>
<source>Corpora</source>
<translation>语料库</translation>
</message>
<message>
<source>Corpus</source>
<translation>语料库</translation>
</message>
<message>
<source>Correct a tree in Inspect and keep it, or take the ready lesson: “with a fork” says how one eats, and “with pork” says what. Then see whether it carries over to nouns it was never shown.</source>
<translation>在“查看”中更正一棵树并保留它，或使用现成的示例：“with a fork”说的是怎么吃，“with pork”说的是吃什么。然后看看分析器能否推广到从未见过的名词。</translation>
</message>
<message>
<source>Correct the word boundaries within the selection.</source>
<translation>更正所选范围内的词界。</translation>
</message>
<message>
<source>Corrected trees</source>
<translation>更正过的树</translation>
</message>
<message>
<source>Correlation</source>
<translation>相关系数</translation>
</message>
<message>
<source>Cosine</source>
<translation>余弦</translation>
</message>
<message>
<source>Cosine to the encoder: {}</source>
<translation>与编码器的余弦：{0}</translation>
</message>
<message>
<source>Cosine with the list's mean, lowest first</source>
<translation>与词表均值的余弦，从低到高</translation>
</message>
<message>
<source>Cosine with {}</source>
<translation>与 {0} 的余弦</translation>
</message>
<message>
<source>Cosine {}</source>
<translation>余弦 {0}</translation>
</message>
<message>
<source>Cosines between {}</source>
<translation>{0}之间的余弦</translation>
</message>
<message>
<source>Count</source>
<translation>次数</translation>
</message>
<message>
<source>Dark</source>
<translation>深色</translation>
</message>
<message>
<source>Data</source>
<translation>数据</translation>
</message>
<message>
<source>Data set</source>
<translation>数据集</translation>
</message>
<message>
<source>Data sets</source>
<translation>数据集</translation>
</message>
<message>
<source>Decimal mark</source>
<translation>小数点</translation>
</message>
<message>
<source>Delete</source>
<translation>删除</translation>
</message>
<message>
<source>Delete {}?</source>
<translation>要删除 {0} 吗？</translation>
</message>
<message>
<source>Delete…</source>
<translation>删除…</translation>
</message>
<message>
<source>Dev score by pass</source>
<translation>各轮的开发集得分</translation>
</message>
<message>
<source>Dev trees</source>
<translation>开发集</translation>
</message>
<message>
<source>Dev {}</source>
<translation>开发集 {0!t}</translation>
</message>
<message>
<source>Differences</source>
<translation>差异</translation>
</message>
<message>
<source>Different</source>
<translation>有差异</translation>
</message>
<message>
<source>Different words</source>
<translation>不同的词</translation>
</message>
<message>
<source>Differs in</source>
<translation>不同之处</translation>
</message>
<message>
<source>Discard</source>
<translation>丢弃</translation>
</message>
<message>
<source>Dismiss</source>
<translation>关闭提示</translation>
</message>
<message>
<source>Distance between a word's two commonest senses.</source>
<translation>最常见的两个义项相距多远</translation>
</message>
<message>
<source>Document</source>
<translation>文档</translation>
</message>
<message>
<source>Done</source>
<translation>完成</translation>
</message>
<message>
<source>Download</source>
<translation>下载</translation>
</message>
<message>
<source>Download a public set…</source>
<translation>下载公开数据集…</translation>
</message>
<message>
<source>Download and run</source>
<translation>下载并运行</translation>
</message>
<message>
<source>Download the encoder</source>
<translation>下载编码器</translation>
</message>
<message>
<source>Downloading…</source>
<translation>正在下载…</translation>
</message>
<message>
<source>Downloads</source>
<translation>下载项</translation>
</message>
<message>
<source>Downloads {}, {}, from {}. Terms: {}.</source>
<translation>将从 {2} 下载 {0!t}（{1}）。使用条款：{3!t}。</translation>
</message>
<message>
<source>Each cell is the score of the best subtree over the words below it. Colours compare spans of one length, from the lowest (orange) to the highest (blue). The tree's own nodes are outlined.

For a cvg parser, a cell adds the grammar and context scores. Composition then reranks whole trees.

Click a cell to ask what if.</source>
<translation>每一格是其下方各词的最优子树的得分。颜色比较的是长度相同的跨度，从最低（橙）到最高（蓝）。树本身的节点带有边框。

对 cvg 分析器，每一格是文法得分与上下文得分之和，随后由组合得分对整棵树重排序。

单击一格即可提出假设。</translation>
</message>
<message>
<source>Each method beside a baseline, on public data</source>
<translation>各方法在公开的英语数据上与基线对比</translation>
</message>
<message>
<source>Each pass is scored on the dev trees, and the best is kept</source>
<translation>每一轮都在开发集上计分，保留最好的一轮</translation>
</message>
<message>
<source>Each pass of training adds a point here.</source>
<translation>每训练一轮，这里就增加一个点。</translation>
</message>
<message>
<source>Each run of a sweep adds a point here.</source>
<translation>每完成一次训练，这里就增加一个点。</translation>
</message>
<message>
<source>Each unit vector, projected onto the plane of u and v. A weighted sum of the two lies on the arc; the nearer a point is to the origin, the more of it lies outside the plane.</source>
<translation>各单位向量在 u、v 所在平面上的投影。二者的加权和落在弧上；一个点离原点越近，它在平面之外的成分就越多。</translation>
</message>
<message>
<source>Each word is bound to its role, and all are summed into one vector. Add pairs until it forgets.</source>
<translation>每个词与它的角色绑定，再全部加成一个向量。不断添加新的词，看它何时开始遗忘。</translation>
</message>
<message>
<source>Edit note</source>
<translation>编辑备注</translation>
</message>
<message>
<source>Edit the note</source>
<translation>编辑备注</translation>
</message>
<message>
<source>Edit…</source>
<translation>编辑…</translation>
</message>
<message>
<source>Effect</source>
<translation>效应量</translation>
</message>
<message>
<source>Encoded</source>
<translation>编码</translation>
</message>
<message>
<source>Encoder</source>
<translation>编码器</translation>
</message>
<message>
<source>Encoders</source>
<translation>编码器</translation>
</message>
<message>
<source>Encoding</source>
<translation>编码</translation>
</message>
<message>
<source>End now and keep nothing</source>
<translation>立即结束，不保留任何结果</translation>
</message>
<message>
<source>End now and keep what has been learned</source>
<translation>立即结束，保留已学到的结果</translation>
</message>
<message>
<source>English or Chinese. A line is a sentence or a paragraph.</source>
<translation>中文或英文均可。每行一句或一段。</translation>
</message>
<message>
<source>Epoch</source>
<translation>轮</translation>
</message>
<message>
<source>Evaluate</source>
<translation>评测</translation>
</message>
<message>
<source>Every item gets the same value, so there is no ranking to compare with people's.</source>
<translation>所有项目的数值都相同，没有可与人工评分比较的排序。</translation>
</message>
<message>
<source>Everyday Chinese, by the starter</source>
<translation>日常汉语（由入门分析器分析）</translation>
</message>
<message>
<source>Everyday English, by the starter</source>
<translation>日常英语（由入门分析器分析）</translation>
</message>
<message>
<source>Examples</source>
<translation>示例</translation>
</message>
<message>
<source>Expected</source>
<translation>正确答案</translation>
</message>
<message>
<source>Explore</source>
<translation>探索</translation>
</message>
<message>
<source>Explore it</source>
<translation>去探索</translation>
</message>
<message>
<source>Explore's last view could not be restored: {}</source>
<translation>无法恢复“探索”上次的视图：{0!t}</translation>
</message>
<message>
<source>F1 {:.1f}, tags {:.1f}%</source>
<translation>F1 {0}，词性准确率 {1}%</translation>
</message>
<message>
<source>Fact</source>
<translation>项目</translation>
</message>
<message>
<source>Facts</source>
<translation>概况</translation>
</message>
<message>
<source>Fewer settings</source>
<translation>收起设置</translation>
</message>
<message>
<source>File in the archive</source>
<translation>压缩包中的文件</translation>
</message>
<message>
<source>Files…</source>
<translation>文件…</translation>
</message>
<message>
<source>Fill in a role and a word</source>
<translation>请填入角色和词</translation>
</message>
<message>
<source>Filler</source>
<translation>填充词</translation>
</message>
<message>
<source>Fillers recalled</source>
<translation>正确取回的比例</translation>
</message>
<message>
<source>Filling the chart</source>
<translation>正在填充线图</translation>
</message>
<message>
<source>Final loss</source>
<translation>最终损失</translation>
</message>
<message>
<source>Find</source>
<translation>查找</translation>
</message>
<message>
<source>Find a word</source>
<translation>查找词</translation>
</message>
<message>
<source>Find nodes like the selected one.</source>
<translation>查找与所选节点类似的节点。</translation>
</message>
<message>
<source>Find nodes like this in a treebank or text.</source>
<translation>在树库或文本中查找类似的节点。</translation>
</message>
<message>
<source>Find the corpus</source>
<translation>查找语料库</translation>
</message>
<message>
<source>Find the files…</source>
<translation>查找文件…</translation>
</message>
<message>
<source>Find the file…</source>
<translation>查找文件…</translation>
</message>
<message>
<source>Find the folder…</source>
<translation>查找文件夹…</translation>
</message>
<message>
<source>Find the words that two authors, periods or parties use differently. Bring a folder with a folder for each, two corpora, or a table with a column such as year.</source>
<translation>找出两位作者、两个时期或两个群体用法不同的词。请提供每组各占一个子文件夹的文件夹、两个语料库，或带有年份等列的表格。</translation>
</message>
<message>
<source>Find {}</source>
<translation>查找 {0}</translation>
</message>
<message>
<source>Finding neighbours</source>
<translation>正在查找近邻</translation>
</message>
<message>
<source>Finding passages</source>
<translation>正在查找原文</translation>
</message>
<message>
<source>Finding phrases for {}</source>
<translation>正在为 {0} 提取短语</translation>
</message>
<message>
<source>Finding typical passages</source>
<translation>正在查找典型原文</translation>
</message>
<message>
<source>First</source>
<translation>第一</translation>
</message>
<message>
<source>First row</source>
<translation>第一行</translation>
</message>
<message>
<source>First tree</source>
<translation>第一棵树</translation>
</message>
<message>
<source>Fit now</source>
<translation>立即拟合</translation>
</message>
<message>
<source>Fit the rest</source>
<translation>拟合其余算子</translation>
</message>
<message>
<source>Fit the tree</source>
<translation>让树适应窗口</translation>
</message>
<message>
<source>Fit the whole tree (0)</source>
<translation>显示整棵树 (0)</translation>
</message>
<message>
<source>Fit: {}</source>
<translation>适应窗口：{0}</translation>
</message>
<message>
<source>Fitting was cancelled.</source>
<translation>拟合已取消。</translation>
</message>
<message>
<source>Fitting “{}”</source>
<translation>正在拟合“{0!t}”</translation>
</message>
<message>
<source>Flat</source>
<translation>多叉</translation>
</message>
<message>
<source>Fold as parsed</source>
<translation>按句法结合</translation>
</message>
<message>
<source>Fold left</source>
<translation>从左结合</translation>
</message>
<message>
<source>Fold right</source>
<translation>从右结合</translation>
</message>
<message>
<source>Folder…</source>
<translation>文件夹…</translation>
</message>
<message>
<source>Forbid</source>
<translation>禁止</translation>
</message>
<message>
<source>Forget the attached corpus</source>
<translation>取消关联语料库</translation>
</message>
<message>
<source>Forget the choices made for this file</source>
<translation>清除为此文件所做的选择</translation>
</message>
<message>
<source>Forget these</source>
<translation>清除记录</translation>
</message>
<message>
<source>Forward</source>
<translation>前进</translation>
</message>
<message>
<source>Frequencies</source>
<translation>词频</translation>
</message>
<message>
<source>Frequency</source>
<translation>词频</translation>
</message>
<message>
<source>From</source>
<translation>来源</translation>
</message>
<message>
<source>From the root to a word</source>
<translation>从根到词</translation>
</message>
<message>
<source>From {}. Terms: {}.</source>
<translation>来源：{0}。使用条款：{1!t}。</translation>
</message>
<message>
<source>From {}. Type to replace it.</source>
<translation>来自 {0}。直接输入即可替换。</translation>
</message>
<message>
<source>From −{:.2f} (orange) to {:.2f} (blue). Each row makes one value of the parent. Training starts from two equal diagonals: the mean of the children. @ marks a partial phrase, made by binarising.</source>
<translation>从 −{0}（橙）到 {1}（蓝）。每一行生成父节点的一个值。训练从两条相等的对角线开始，即取子节点的均值。@ 表示二叉化产生的不完整短语。</translation>
</message>
<message>
<source>Gates</source>
<translation>门控</translation>
</message>
<message>
<source>Gates on a parse's arcs…</source>
<translation>依存弧上的门控…</translation>
</message>
<message>
<source>Get a treebank…</source>
<translation>获取树库…</translation>
</message>
<message>
<source>Get data</source>
<translation>获取数据</translation>
</message>
<message>
<source>Get data…</source>
<translation>获取数据…</translation>
</message>
<message>
<source>Get one…</source>
<translation>获取…</translation>
</message>
<message>
<source>Get phrases from a corpus…</source>
<translation>从语料库提取短语…</translation>
</message>
<message>
<source>Get phrases…</source>
<translation>提取短语…</translation>
</message>
<message>
<source>Getting {}</source>
<translation>正在获取 {0!t}</translation>
</message>
<message>
<source>Give the spaghetti lesson</source>
<translation>用现成的英语课例示教</translation>
</message>
<message>
<source>Given</source>
<translation>模型答案</translation>
</message>
<message>
<source>Go to the &amp;input</source>
<translation>转到输入框(&amp;I)</translation>
</message>
<message>
<source>Gold tree</source>
<translation>金标准树</translation>
</message>
<message>
<source>Grammar</source>
<translation>文法</translation>
</message>
<message>
<source>Group</source>
<translation>组</translation>
</message>
<message>
<source>Group similar words</source>
<translation>相似的词排在一起</translation>
</message>
<message>
<source>Groups</source>
<translation>组</translation>
</message>
<message>
<source>Guess the relation</source>
<translation>自动判断关系</translation>
</message>
<message>
<source>Heat map</source>
<translation>热图</translation>
</message>
<message>
<source>Held-out phrases</source>
<translation>留出的短语</translation>
</message>
<message>
<source>Help on this tab (F1)</source>
<translation>此标签页的帮助 (F1)</translation>
</message>
<message>
<source>Hide</source>
<translation>隐藏</translation>
</message>
<message>
<source>Hold out from the treebank</source>
<translation>从树库中留出</translation>
</message>
<message>
<source>How far the operators agree</source>
<translation>算子之间的一致程度</translation>
</message>
<message>
<source>How it is read</source>
<translation>读取方式</translation>
</message>
<message>
<source>How it is read…</source>
<translation>读取方式…</translation>
</message>
<message>
<source>How it was made</source>
<translation>来源记录</translation>
</message>
<message>
<source>How should {} be read?</source>
<translation>应如何读取 {0}？</translation>
</message>
<message>
<source>How to group words that are not in brackets</source>
<translation>不在括号中的词如何结合</translation>
</message>
<message>
<source>How {} is read</source>
<translation>{0} 的读取方式</translation>
</message>
<message>
<source>Huffman path</source>
<translation>哈夫曼路径</translation>
</message>
<message>
<source>Human ratings judge a space better than its own loss does.</source>
<translation>用人工评分来评判空间，比用它自己的损失更可靠。</translation>
</message>
<message>
<source>Idioms</source>
<translation>习语</translation>
</message>
<message>
<source>In a count space each dimension is a context, and a product keeps those that both words share. Learned dimensions mean nothing one by one, so there the product is noise.</source>
<translation>计数空间的每一维都是一个上下文，乘积保留两个词共有的那些。学到的维度单独看没有意义，因此在那样的空间里乘积只是噪声。</translation>
</message>
<message>
<source>In both lists: {}.</source>
<translation>两个列表共有：{0}。</translation>
</message>
<message>
<source>In brackets, such as (S (NP (PRP She)) (VP (VBZ sings)) (. .))</source>
<translation>用括号表示，例如 (S (NP (PRP She)) (VP (VBZ sings)) (. .))</translation>
</message>
<message>
<source>In other dimensions: {}.</source>
<translation>在其他维度中：{0}。</translation>
</message>
<message>
<source>In space</source>
<translation>所在空间</translation>
</message>
<message>
<source>In the vocabulary</source>
<translation>词表大小</translation>
</message>
<message>
<source>In your library</source>
<translation>已在资料库中</translation>
</message>
<message>
<source>Inside: partly something else.</source>
<translation>弧内：含有其他成分。</translation>
</message>
<message>
<source>Inspect</source>
<translation>查看</translation>
</message>
<message>
<source>Is it the wine that is red, or the glass? An operator that scores 1 cannot tell the two apart.</source>
<translation>红的是酒，还是杯子？得分为 1 的算子分不清二者。</translation>
</message>
<message>
<source>It cannot be compared with words, so these are other phrases.</source>
<translation>它无法与词比较，因此这里列的是其他短语。</translation>
</message>
<message>
<source>It replaces your queries, settings and pins. Nothing is removed from the library.</source>
<translation>它将替换你的查询、设置和固定项。资料库中的内容不会被移除。</translation>
</message>
<message>
<source>It will be added as: {}.</source>
<translation>将作为{0!t}添加。</translation>
</message>
<message>
<source>Items</source>
<translation>项数</translation>
</message>
<message>
<source>Items lost</source>
<translation>损失项数</translation>
</message>
<message>
<source>Its count</source>
<translation>出现次数</translation>
</message>
<message>
<source>Its label, if these words are a node</source>
<translation>若这些词构成节点，其标签为</translation>
</message>
<message>
<source>Its note is deleted.</source>
<translation>它的备注将被删除。</translation>
</message>
<message>
<source>Its similarity to everything else in this space is zero.</source>
<translation>它与此空间中其他一切的相似度都是零。</translation>
</message>
<message>
<source>Its values are the groups. To compare sets of files, put each set in a folder of its own.</source>
<translation>它的各个值就是各组。要比较几批文件，请把每批放进单独的文件夹。</translation>
</message>
<message>
<source>Keep</source>
<translation>保留</translation>
</message>
<message>
<source>Keep function tags such as -SBJ, traces, and the outer bracket.</source>
<translation>保留 -SBJ 等功能标记、语迹和最外层的括号。</translation>
</message>
<message>
<source>Keep to teach</source>
<translation>留作示教</translation>
</message>
<message>
<source>Kind</source>
<translation>类型</translation>
</message>
<message>
<source>Known phrases, and this one with a word changed.</source>
<translation>已知的短语，以及此短语换掉一个词后的形式。</translation>
</message>
<message>
<source>L&amp;anguage</source>
<translation>语言 / L&amp;anguage</translation>
</message>
<message>
<source>LaTeX table</source>
<translation>LaTeX 表格</translation>
</message>
<message>
<source>Label</source>
<translation>标签</translation>
</message>
<message>
<source>Label or tag</source>
<translation>标签或词性</translation>
</message>
<message>
<source>Label size</source>
<translation>标签大小</translation>
</message>
<message>
<source>Lasso (or drag with Shift)</source>
<translation>套索（或按住 Shift 拖动）</translation>
</message>
<message>
<source>Learned operators need observed phrases. This adds a copy of the current space that has some.</source>
<translation>需要学习的算子离不开观测短语。此操作会添加当前空间的一个带短语的副本。</translation>
</message>
<message>
<source>Learning from this space. This happens once for a space.</source>
<translation>正在从此空间学习。每个空间只需一次。</translation>
</message>
<message>
<source>Least different</source>
<translation>差异最小</translation>
</message>
<message>
<source>Leave out the query's own words</source>
<translation>不列出查询中的词</translation>
</message>
<message>
<source>Leave out {}</source>
<translation>去掉 {0}</translation>
</message>
<message>
<source>Left child: {}</source>
<translation>左子节点：{0}</translation>
</message>
<message>
<source>Left context</source>
<translation>左侧上下文</translation>
</message>
<message>
<source>Left's weight</source>
<translation>左侧权重</translation>
</message>
<message>
<source>Lexicons</source>
<translation>词典</translation>
</message>
<message>
<source>Library</source>
<translation>资料库</translation>
</message>
<message>
<source>Light</source>
<translation>浅色</translation>
</message>
<message>
<source>Like positions mean like use. Shaded: 95% interval.</source>
<translation>位置相近表示用法相近。阴影为 95% 区间。</translation>
</message>
<message>
<source>Likeness</source>
<translation>相似度</translation>
</message>
<message>
<source>Likeness against frequency</source>
<translation>相似度与频率</translation>
</message>
<message>
<source>Likeness is the cosine of the observed vector and the composed one. Surprise is how far it falls below what is usual for a phrase and words that frequent, in typical deviations.</source>
<translation>相似度是观测向量与组合向量的余弦。意外度是它比同等频率的短语和词的通常值低多少，以典型偏差为单位。</translation>
</message>
<message>
<source>Likeness of p to</source>
<translation>p 与以下各项的相似度</translation>
</message>
<message>
<source>Lines to the true neighbours</source>
<translation>连线指向真正的近邻</translation>
</message>
<message>
<source>List</source>
<translation>列表</translation>
</message>
<message>
<source>List the {} commonest words last</source>
<translation>把最常见的 {0} 个词排在最后</translation>
</message>
<message>
<source>List them too</source>
<translation>也列出查询中的词</translation>
</message>
<message>
<source>Listing neighbours</source>
<translation>正在列出近邻</translation>
</message>
<message>
<source>Listing senses</source>
<translation>正在列出义项</translation>
</message>
<message>
<source>Looking at the file…</source>
<translation>正在查看文件…</translation>
</message>
<message>
<source>Looking at {}</source>
<translation>正在查看 {0}</translation>
</message>
<message>
<source>Looking for idioms</source>
<translation>正在寻找习语</translation>
</message>
<message>
<source>Loss</source>
<translation>损失</translation>
</message>
<message>
<source>Made elsewhere</source>
<translation>在别处生成</translation>
</message>
<message>
<source>Map</source>
<translation>分布图</translation>
</message>
<message>
<source>Map again</source>
<translation>重新绘制</translation>
</message>
<message>
<source>Map of uses</source>
<translation>用例分布图</translation>
</message>
<message>
<source>Map options</source>
<translation>分布图选项</translation>
</message>
<message>
<source>Map these alone</source>
<translation>只绘制这些词</translation>
</message>
<message>
<source>Mapping the uses</source>
<translation>正在绘制用例分布图</translation>
</message>
<message>
<source>Mapping with {}</source>
<translation>正在用 {0!t} 绘图</translation>
</message>
<message>
<source>Mapping…</source>
<translation>正在绘图…</translation>
</message>
<message>
<source>Match</source>
<translation>匹配项</translation>
</message>
<message>
<source>Matches</source>
<translation>匹配项</translation>
</message>
<message>
<source>Matching words</source>
<translation>匹配的词</translation>
</message>
<message>
<source>Matrices</source>
<translation>矩阵</translation>
</message>
<message>
<source>Matrix</source>
<translation>矩阵</translation>
</message>
<message>
<source>Measuring recall</source>
<translation>正在测量取回率</translation>
</message>
<message>
<source>Measuring…</source>
<translation>正在测量…</translation>
</message>
<message>
<source>Merge</source>
<translation>合并</translation>
</message>
<message>
<source>Merge {} of {}</source>
<translation>第 {0}/{1} 次合并</translation>
</message>
<message>
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<source>Model</source>
<translation>模型</translation>
</message>
<message>
<source>Model against people</source>
<translation>模型与人工评分</translation>
</message>
<message>
<source>More for {}</source>
<translation>{0!t}的更多操作</translation>
</message>
<message>
<source>More like this</source>
<translation>查找同类</translation>
</message>
<message>
<source>More operators are still to come. Each is fitted once and then kept.</source>
<translation>还有算子尚未完成。每个算子只拟合一次，之后会保留。</translation>
</message>
<message>
<source>More settings</source>
<translation>更多设置</translation>
</message>
<message>
<source>Most alike first</source>
<translation>按相似度排序</translation>
</message>
<message>
<source>Most different</source>
<translation>差异最大</translation>
</message>
<message>
<source>Most files list their most frequent words first.</source>
<translation>多数文件把最高频的词排在前面。</translation>
</message>
<message>
<source>Move left</source>
<translation>左移</translation>
</message>
<message>
<source>Move right</source>
<translation>右移</translation>
</message>
<message>
<source>Multiplying needs a count space</source>
<translation>乘法需要计数空间</translation>
</message>
<message>
<source>Name</source>
<translation>名称</translation>
</message>
<message>
<source>Near “{}”</source>
<translation>“{0}”附近</translation>
</message>
<message>
<source>Nearby</source>
<translation>附近</translation>
</message>
<message>
<source>Nearest</source>
<translation>近邻</translation>
</message>
<message>
<source>Nearest neighbours that the two spaces share</source>
<translation>两个空间共有的最近邻</translation>
</message>
<message>
<source>Nearest to the encoder's vector</source>
<translation>编码器向量的近邻</translation>
</message>
<message>
<source>Nearest to the node</source>
<translation>节点的近邻</translation>
</message>
<message>
<source>Nearest words</source>
<translation>最相近的词</translation>
</message>
<message>
<source>Negative to positive</source>
<translation>从消极到积极</translation>
</message>
<message>
<source>Neighbours</source>
<translation>近邻</translation>
</message>
<message>
<source>Neighbours in two spaces</source>
<translation>两个空间中的近邻</translation>
</message>
<message>
<source>Neighbours of {}</source>
<translation>{0} 的近邻</translation>
</message>
<message>
<source>Neighbours of “{}”</source>
<translation>“{0}”的近邻</translation>
</message>
<message>
<source>Neighbours {}</source>
<translation>近邻 {0}</translation>
</message>
<message>
<source>New nouns</source>
<translation>新名词</translation>
</message>
<message>
<source>New parser</source>
<translation>新分析器</translation>
</message>
<message>
<source>Next merge</source>
<translation>下一次合并</translation>
</message>
<message>
<source>Next sentence</source>
<translation>下一句</translation>
</message>
<message>
<source>Next you will be asked how to read this file.</source>
<translation>接下来会询问如何读取此文件。</translation>
</message>
<message>
<source>No </source>
<translation>缺少 </translation>
</message>
<message>
<source>No colour</source>
<translation>不着色</translation>
</message>
<message>
<source>No jobs running</source>
<translation>没有正在运行的任务</translation>
</message>
<message>
<source>No loss yet</source>
<translation>还没有损失值</translation>
</message>
<message>
<source>No mix of “red” and “tape” comes near what the corpus means by the phrase: its observed vector falls well inside the arc.</source>
<translation>red（红）与 tape（带子）无论怎样混合，都不接近此短语在语料中的意思（繁文缛节）：它的观测向量远在弧的内侧。</translation>
</message>
<message>
<source>No passage has “{}”</source>
<translation>没有含“{0}”的原文</translation>
</message>
<message>
<source>No runs yet</source>
<translation>还没有训练任务</translation>
</message>
<message>
<source>No score</source>
<translation>没有得分</translation>
</message>
<message>
<source>No space is open</source>
<translation>没有打开的空间</translation>
</message>
<message>
<source>No treebank</source>
<translation>不用树库</translation>
</message>
<message>
<source>No word differs by more than chance</source>
<translation>没有哪个词的差异超出偶然</translation>
</message>
<message>
<source>No word moved well beyond others as frequent.</source>
<translation>没有哪个词的变化远超同频词。</translation>
</message>
<message>
<source>No word stands near both more often than chance. Their likeness may be an accident.</source>
<translation>没有哪个词同时出现在二者附近的次数高于随机水平。它们的相似可能出于偶然。</translation>
</message>
<message>
<source>No {} in the library</source>
<translation>资料库中没有{0!t}</translation>
</message>
<message>
<source>Node</source>
<translation>节点</translation>
</message>
<message>
<source>Node vector</source>
<translation>节点向量</translation>
</message>
<message>
<source>None</source>
<translation>无</translation>
</message>
<message>
<source>None chosen</source>
<translation>未选择</translation>
</message>
<message>
<source>Not found on this computer: {}.</source>
<translation>在本机找不到：{0}。</translation>
</message>
<message>
<source>Not in this space, so left out: {}.</source>
<translation>不在此空间中，已略去：{0}。</translation>
</message>
<message>
<source>Not used</source>
<translation>不使用</translation>
</message>
<message>
<source>Nothing chosen yet</source>
<translation>尚未选择</translation>
</message>
<message>
<source>Nothing matches</source>
<translation>没有匹配项</translation>
</message>
<message>
<source>Nothing to download.</source>
<translation>无需下载。</translation>
</message>
<message>
<source>Nothing to learn from yet</source>
<translation>还没有可学习的数据</translation>
</message>
<message>
<source>Nothing yet</source>
<translation>暂无</translation>
</message>
<message>
<source>Number of words</source>
<translation>词数</translation>
</message>
<message>
<source>Odd one out</source>
<translation>找异类</translation>
</message>
<message>
<source>Odd one out needs three words</source>
<translation>找异类需要三个词</translation>
</message>
<message>
<source>Odd one out: {}</source>
<translation>异类：{0}</translation>
</message>
<message>
<source>Of the text kept</source>
<translation>保留的文本比例</translation>
</message>
<message>
<source>On the arc: a mix of u and v.</source>
<translation>弧上：u 与 v 的混合。</translation>
</message>
<message>
<source>One map</source>
<translation>合并图</translation>
</message>
<message>
<source>One sense taken away</source>
<translation>去掉一个义项</translation>
</message>
<message>
<source>One word fits {}</source>
<translation>有 1 个词符合 {0}</translation>
</message>
<message>
<source>Only the first</source>
<translation>只读取前</translation>
</message>
<message>
<source>Only the order says whether the dog, 狗, bit the person, 人. Addition ignores it, and scores exactly 1.</source>
<translation>是狗咬人还是人咬狗，全看词序。加法忽略词序，得分恰好为 1。</translation>
</message>
<message>
<source>Only those have neighbours to explain.</source>
<translation>只有它们才有可解释的近邻。</translation>
</message>
<message>
<source>Open</source>
<translation>打开</translation>
</message>
<message>
<source>Open &amp;folder…</source>
<translation>打开文件夹(&amp;F)…</translation>
</message>
<message>
<source>Open &amp;recent</source>
<translation>最近打开(&amp;R)</translation>
</message>
<message>
<source>Open CoNLL-U…</source>
<translation>打开 CoNLL-U…</translation>
</message>
<message>
<source>Open a file of bracketed trees, in any language, and choose word vectors of the same language.</source>
<translation>请打开括号表示的句法树文件（语言不限），并选择同一语言的词向量。</translation>
</message>
<message>
<source>Open a file…</source>
<translation>打开文件…</translation>
</message>
<message>
<source>Open a folder</source>
<translation>打开文件夹</translation>
</message>
<message>
<source>Open a second one, or make one from this in the Train tab.</source>
<translation>请再打开一个，或在“训练”标签页中由此空间生成一个。</translation>
</message>
<message>
<source>Open a treebank…</source>
<translation>打开树库…</translation>
</message>
<message>
<source>Open a vector file…</source>
<translation>打开向量文件…</translation>
</message>
<message>
<source>Open a word list</source>
<translation>打开词表</translation>
</message>
<message>
<source>Open in Compose</source>
<translation>在“组合”中打开</translation>
</message>
<message>
<source>Open ratings…</source>
<translation>打开评分…</translation>
</message>
<message>
<source>Open this workspace?</source>
<translation>要打开此工作区吗？</translation>
</message>
<message>
<source>Open vectors…</source>
<translation>打开向量…</translation>
</message>
<message>
<source>Open {}</source>
<translation>打开{0!t}</translation>
</message>
<message>
<source>Open {}…</source>
<translation>打开{0!t}…</translation>
</message>
<message>
<source>Opening the space</source>
<translation>正在打开空间</translation>
</message>
<message>
<source>Opening {}</source>
<translation>正在打开 {0}</translation>
</message>
<message>
<source>Open…</source>
<translation>打开…</translation>
</message>
<message>
<source>Operator</source>
<translation>算子</translation>
</message>
<message>
<source>Operators</source>
<translation>算子</translation>
</message>
<message>
<source>Operators compared</source>
<translation>算子比较</translation>
</message>
<message>
<source>Operators side by side</source>
<translation>算子并排比较</translation>
</message>
<message>
<source>Operators that were already fitted are kept.</source>
<translation>已拟合的算子会保留。</translation>
</message>
<message>
<source>Operators…</source>
<translation>算子…</translation>
</message>
<message>
<source>Or drop files on the window</source>
<translation>也可以把文件拖到窗口中</translation>
</message>
<message>
<source>Or type periods, such as 1800-1849, 1850-1899</source>
<translation>或输入时期，例如 1800-1849, 1850-1899</translation>
</message>
<message>
<source>Other sentences</source>
<translation>其他句子</translation>
</message>
<message>
<source>Other…</source>
<translation>其他…</translation>
</message>
<message>
<source>Pair</source>
<translation>配对</translation>
</message>
<message>
<source>Pairs in the sentence</source>
<translation>句中角色的个数</translation>
</message>
<message>
<source>Pairs of categories</source>
<translation>范畴对</translation>
</message>
<message>
<source>Parse</source>
<translation>句法</translation>
</message>
<message>
<source>Parse this sentence</source>
<translation>分析此句</translation>
</message>
<message>
<source>Parse with it</source>
<translation>用它分析</translation>
</message>
<message>
<source>Parsed sentences</source>
<translation>已分析的句子</translation>
</message>
<message>
<source>Parser</source>
<translation>分析器</translation>
</message>
<message>
<source>Parser scores</source>
<translation>分析器得分</translation>
</message>
<message>
<source>Parsers</source>
<translation>分析器</translation>
</message>
<message>
<source>Parsers against the treebank's own trees</source>
<translation>分析器与树库标准答案的对比</translation>
</message>
<message>
<source>Parsing</source>
<translation>正在分析</translation>
</message>
<message>
<source>Parsing every sentence…</source>
<translation>正在分析所有句子…</translation>
</message>
<message>
<source>Parsing the treebank</source>
<translation>正在分析树库</translation>
</message>
<message>
<source>Parsing {}</source>
<translation>正在分析 {0}</translation>
</message>
<message>
<source>Pass</source>
<translation>轮</translation>
</message>
<message>
<source>Passage</source>
<translation>原文</translation>
</message>
<message>
<source>Passages</source>
<translation>原文</translation>
</message>
<message>
<source>Passages of a shared context</source>
<translation>共有上下文的原文</translation>
</message>
<message>
<source>Paste one phrase on each line.</source>
<translation>每行粘贴一个短语。</translation>
</message>
<message>
<source>Paste text</source>
<translation>粘贴文本</translation>
</message>
<message>
<source>Paste text…</source>
<translation>粘贴文本…</translation>
</message>
<message>
<source>Paste words or phrases, a line each or with commas</source>
<translation>粘贴词或短语，每行一个或以逗号分隔</translation>
</message>
<message>
<source>Pattern</source>
<translation>模式</translation>
</message>
<message>
<source>People</source>
<translation>人工</translation>
</message>
<message>
<source>People's mean rating</source>
<translation>人工平均评分</translation>
</message>
<message>
<source>Percentages, on the treebank's own tokens with predicted tags; the interval is for the first score. Click a parser to go through the treebank with it in Parse.</source>
<translation>数值为百分比，基于树库自身的分词和预测的词性；区间对应第一项得分。单击分析器，可在“句法”中用它浏览树库。</translation>
</message>
<message>
<source>Periods</source>
<translation>时期</translation>
</message>
<message>
<source>Phrase</source>
<translation>短语</translation>
</message>
<message>
<source>Phrase list</source>
<translation>短语列表</translation>
</message>
<message>
<source>Phrase shows what each operator makes of a phrase: u is its first half, v its second, p the result. Click a column to look into it, and drag a slider to move its point. Brackets group a longer phrase, as in (red wine) glass. Pair compares two phrases, or one phrase in two spaces, under every operator. List composes many phrases at once, for export. Binding stores a sentence's roles and fillers in one vector and asks for them back. Examples sets up the classic cases, and the button beside it saves the whole view as a figure.</source>
<translation>“短语”显示各算子对一个短语的组合结果：u 是前半部分，v 是后半部分，p 是结果。单击一列查看详情，拖动滑块可移动它的点。较长的短语可用括号分组，例如 (red wine) glass。“配对”在所有算子下比较两个短语，或同一短语在两个空间中的结果。“列表”一次组合许多短语，便于导出。“绑定”把句子的角色和填充词存入一个向量，再逐一取回。“示例”提供经典案例，旁边的按钮可把整个视图保存为图。</translation>
</message>
<message>
<source>Phrases</source>
<translation>短语</translation>
</message>
<message>
<source>Phrases least like their words</source>
<translation>与组成词最不相似的短语</translation>
</message>
<message>
<source>Phrasescope is now among the applications in the system's menu.</source>
<translation>Phrasescope 已加入系统的应用程序菜单。</translation>
</message>
<message>
<source>Pin</source>
<translation>固定</translation>
</message>
<message>
<source>Pin this view with a note</source>
<translation>固定此视图并添加备注</translation>
</message>
<message>
<source>Pin this view…	Ctrl+D</source>
<translation>固定此视图…	Ctrl+D</translation>
</message>
<message>
<source>Pins</source>
<translation>固定项</translation>
</message>
<message>
<source>Place the other {:,}</source>
<translation>放置其余 {0} 个</translation>
</message>
<message>
<source>Placing words</source>
<translation>正在放置词</translation>
</message>
<message>
<source>Plain</source>
<translation>简洁</translation>
</message>
<message>
<source>Plane of the two words</source>
<translation>两个词的平面</translation>
</message>
<message>
<source>Point (1.5)</source>
<translation>点 (1.5)</translation>
</message>
<message>
<source>Position</source>
<translation>位置</translation>
</message>
<message>
<source>Preparing quick search</source>
<translation>正在准备快速搜索</translation>
</message>
<message>
<source>Preparing the parser. The first time, this takes a little while.</source>
<translation>正在准备分析器。首次使用需要稍等片刻。</translation>
</message>
<message>
<source>Press Train to make a new space from {}.</source>
<translation>按“训练”即可生成新空间，来源：{0}。</translation>
</message>
<message>
<source>Press Train, and watch the loss fall and words find their neighbours.</source>
<translation>按“训练”，看损失下降、词找到各自的近邻。</translation>
</message>
<message>
<source>Preview</source>
<translation>预览</translation>
</message>
<message>
<source>Previous merge</source>
<translation>上一次合并</translation>
</message>
<message>
<source>Previous sentence</source>
<translation>上一句</translation>
</message>
<message>
<source>Probability</source>
<translation>概率</translation>
</message>
<message>
<source>Projection</source>
<translation>投影</translation>
</message>
<message>
<source>Provenance</source>
<translation>来源记录</translation>
</message>
<message>
<source>Published</source>
<translation>已发表</translation>
</message>
<message>
<source>Published. {}.</source>
<translation>已发表。{0!t}。</translation>
</message>
<message>
<source>Question</source>
<translation>题目</translation>
</message>
<message>
<source>Quit</source>
<translation>退出</translation>
</message>
<message>
<source>Quit now?</source>
<translation>现在退出吗？</translation>
</message>
<message>
<source>Random sentences; each answer is the nearest of {:,} words.</source>
<translation>随机生成的句子；每个答案是 {0} 个词中最近的一个。</translation>
</message>
<message>
<source>Rank</source>
<translation>排名</translation>
</message>
<message>
<source>Rank of a word</source>
<translation>词的排名</translation>
</message>
<message>
<source>Rank of the observed phrase</source>
<translation>观测短语的排名</translation>
</message>
<message>
<source>Ranking</source>
<translation>排名</translation>
</message>
<message>
<source>Ranking orders the operators by people's ratings or, without any, by how well they rebuild observed phrases. Select a score to see the cases behind it, and click a case to open it. Test against says whether two rows differ by more than chance. Tables export with the command that makes them.</source>
<translation>“排名”按人工评分为算子排序；没有评分时，按重建观测短语的效果排序。评分表每行两个词或短语加一个分数，例如：老虎,猫,7.35。选中一个得分可查看背后的案例，单击案例即可打开。“选择检验对象”判断两行的差异是否超出偶然。导出的表格附有生成它的命令。</translation>
</message>
<message>
<source>Ranks of the observed phrases</source>
<translation>观测短语的排名</translation>
</message>
<message>
<source>Ratings</source>
<translation>评分</translation>
</message>
<message>
<source>Read as</source>
<translation>读取为</translation>
</message>
<message>
<source>Read as UTF-8</source>
<translation>按 UTF-8 读取</translation>
</message>
<message>
<source>Read most like</source>
<translation>最接近的词</translation>
</message>
<message>
<source>Reading the chart</source>
<translation>如何看线图</translation>
</message>
<message>
<source>Reading the corpus</source>
<translation>正在读取语料库</translation>
</message>
<message>
<source>Reading the texts</source>
<translation>正在读取文本</translation>
</message>
<message>
<source>Reading the text…</source>
<translation>正在读取文本…</translation>
</message>
<message>
<source>Reading the word list</source>
<translation>正在读取词表</translation>
</message>
<message>
<source>Ready to train</source>
<translation>可以开始训练</translation>
</message>
<message>
<source>Rebuilding phrases that no operator was fitted on</source>
<translation>重建未参与任何算子拟合的短语</translation>
</message>
<message>
<source>Recall</source>
<translation>取回率</translation>
</message>
<message>
<source>Recall as the memory fills</source>
<translation>存入越多，取回越难</translation>
</message>
<message>
<source>Recent</source>
<translation>最近</translation>
</message>
<message>
<source>Record</source>
<translation>记录</translation>
</message>
<message>
<source>Recovering a run</source>
<translation>正在恢复训练结果</translation>
</message>
<message>
<source>Relations</source>
<translation>多种关系</translation>
</message>
<message>
<source>Remove</source>
<translation>移除</translation>
</message>
<message>
<source>Remove from the library</source>
<translation>从资料库中移除</translation>
</message>
<message>
<source>Remove the selected pair</source>
<translation>移除所选的一对</translation>
</message>
<message>
<source>Rename</source>
<translation>重命名</translation>
</message>
<message>
<source>Rename {}</source>
<translation>重命名 {0}</translation>
</message>
<message>
<source>Rename, save or remove the selected entry</source>
<translation>重命名、保存或移除所选条目</translation>
</message>
<message>
<source>Rename…</source>
<translation>重命名…</translation>
</message>
<message>
<source>Replace</source>
<translation>替换</translation>
</message>
<message>
<source>Replace {}?</source>
<translation>要替换 {0} 吗？</translation>
</message>
<message>
<source>Replay</source>
<translation>回放</translation>
</message>
<message>
<source>Replaying</source>
<translation>正在回放</translation>
</message>
<message>
<source>Require</source>
<translation>要求</translation>
</message>
<message>
<source>Reset</source>
<translation>重置</translation>
</message>
<message>
<source>Restart</source>
<translation>重新启动</translation>
</message>
<message>
<source>Restart now?</source>
<translation>现在重新启动吗？</translation>
</message>
<message>
<source>Retrain {} times on resampled text, to see which of these stay.</source>
<translation>在重抽样的文本上重新训练 {0} 次，看看哪些近邻保持不变。</translation>
</message>
<message>
<source>Right child: {}</source>
<translation>右子节点：{0}</translation>
</message>
<message>
<source>Right context</source>
<translation>右侧上下文</translation>
</message>
<message>
<source>Role</source>
<translation>角色</translation>
</message>
<message>
<source>Roles and fillers</source>
<translation>角色与填充词</translation>
</message>
<message>
<source>Roles and fillers bound by {}</source>
<translation>用 {0} 绑定的角色与填充词</translation>
</message>
<message>
<source>Root accuracy {:.1f}%</source>
<translation>根节点准确率 {0}%</translation>
</message>
<message>
<source>Rule</source>
<translation>规则</translation>
</message>
<message>
<source>Run</source>
<translation>运行</translation>
</message>
<message>
<source>Runs</source>
<translation>训练任务</translation>
</message>
<message>
<source>Save</source>
<translation>保存</translation>
</message>
<message>
<source>Save a copy</source>
<translation>另存副本</translation>
</message>
<message>
<source>Save a copy…</source>
<translation>另存副本…</translation>
</message>
<message>
<source>Save as {}…</source>
<translation>保存为 {0}…</translation>
</message>
<message>
<source>Save elsewhere…</source>
<translation>另存到别处…</translation>
</message>
<message>
<source>Save the result</source>
<translation>保存结果</translation>
</message>
<message>
<source>Save workspace</source>
<translation>保存工作区</translation>
</message>
<message>
<source>Saving {}</source>
<translation>正在保存 {0}</translation>
</message>
<message>
<source>Score</source>
<translation>得分</translation>
</message>
<message>
<source>Score by value</source>
<translation>各取值的得分</translation>
</message>
<message>
<source>Score expressions by 3CosAdd</source>
<translation>用 3CosAdd 为表达式计分</translation>
</message>
<message>
<source>Score expressions by 3CosMul</source>
<translation>用 3CosMul 为表达式计分</translation>
</message>
<message>
<source>Scores</source>
<translation>得分</translation>
</message>
<message>
<source>Scoring</source>
<translation>正在计分</translation>
</message>
<message>
<source>Scoring every data set</source>
<translation>正在为所有数据集计分</translation>
</message>
<message>
<source>Searching</source>
<translation>正在搜索</translation>
</message>
<message>
<source>Second</source>
<translation>第二</translation>
</message>
<message>
<source>Second tree</source>
<translation>第二棵树</translation>
</message>
<message>
<source>See how the parser reads this sentence.</source>
<translation>查看分析器如何分析此句。</translation>
</message>
<message>
<source>Seen from p, the observed phrase ranks {:,} of {:,}{}.</source>
<translation>按与 p 的相似度，观测短语在 {1} 个中排第 {0}{2}。</translation>
</message>
<message>
<source>Select a row to ask about its role. Click it again to edit.</source>
<translation>选中一行即可询问它的角色，再次单击可编辑。</translation>
</message>
<message>
<source>Select a word to split, or a few to join</source>
<translation>请选择一个词来拆分，或几个词来合并</translation>
</message>
<message>
<source>Senses</source>
<translation>义项</translation>
</message>
<message>
<source>Senses of a word…</source>
<translation>一个词的义项…</translation>
</message>
<message>
<source>Sentence</source>
<translation>句子</translation>
</message>
<message>
<source>Sentences</source>
<translation>句数</translation>
</message>
<message>
<source>Sentences before and after</source>
<translation>示教前后的句子</translation>
</message>
<message>
<source>Sentences in {}</source>
<translation>{0} 中的句子</translation>
</message>
<message>
<source>Sentences with “{}” in {}</source>
<translation>{1} 中含“{0}”的句子</translation>
</message>
<message>
<source>Sentiment trees…</source>
<translation>情感树…</translation>
</message>
<message>
<source>Setting</source>
<translation>设置</translation>
</message>
<message>
<source>Setting to sweep</source>
<translation>要扫描的设置</translation>
</message>
<message>
<source>Settings</source>
<translation>设置</translation>
</message>
<message>
<source>Settings…</source>
<translation>设置…</translation>
</message>
<message>
<source>Several senses</source>
<translation>多义词</translation>
</message>
<message>
<source>Several sentences</source>
<translation>多个句子</translation>
</message>
<message>
<source>Share of the {} neighbours that differ</source>
<translation>{0} 个近邻中不同者所占的比例</translation>
</message>
<message>
<source>Share within it</source>
<translation>累计比例</translation>
</message>
<message>
<source>Shared contexts</source>
<translation>共有的上下文</translation>
</message>
<message>
<source>Sheet</source>
<translation>工作表</translation>
</message>
<message>
<source>Show everything (0)</source>
<translation>显示全部 (0)</translation>
</message>
<message>
<source>Show it</source>
<translation>查看</translation>
</message>
<message>
<source>Show or hide the &amp;library</source>
<translation>显示或隐藏资料库(&amp;L)</translation>
</message>
<message>
<source>Shows</source>
<translation>展示内容</translation>
</message>
<message>
<source>Similarities</source>
<translation>相似度</translation>
</message>
<message>
<source>Similarity heat map</source>
<translation>相似度热图</translation>
</message>
<message>
<source>Similarity of the two phrases</source>
<translation>两个短语的相似度</translation>
</message>
<message>
<source>Similarity: 1 is blind to word order</source>
<translation>相似度：1 表示不区分词序</translation>
</message>
<message>
<source>Size</source>
<translation>大小</translation>
</message>
<message>
<source>Skipped {:,}, first “{}”: {}</source>
<translation>已跳过 {0} 个，第一个是“{1}”：{2!t}</translation>
</message>
<message>
<source>Sort</source>
<translation>排序</translation>
</message>
<message>
<source>Spaces</source>
<translation>空间</translation>
</message>
<message>
<source>Spaces on every data set of the library</source>
<translation>各空间在资料库所有数据集上的表现</translation>
</message>
<message>
<source>Spaghetti</source>
<translation>英语课例</translation>
</message>
<message>
<source>Spearman ρ between two operators' values for the same items.</source>
<translation>两个算子对相同项目所给数值的 Spearman ρ。</translation>
</message>
<message>
<source>Split by</source>
<translation>分组依据</translation>
</message>
<message>
<source>Split by which column?</source>
<translation>按哪一列分组？</translation>
</message>
<message>
<source>Start again</source>
<translation>重新开始</translation>
</message>
<message>
<source>Start from</source>
<translation>起始空间</translation>
</message>
<message>
<source>Stays</source>
<translation>保持</translation>
</message>
<message>
<source>Stays: how many of {} retrainings keep it among the nearest {}.</source>
<translation>保持：在 {0} 次重新训练中，它有几次仍在最近的 {1} 个之内。</translation>
</message>
<message>
<source>Stop</source>
<translation>停止</translation>
</message>
<message>
<source>Stop and keep</source>
<translation>停止并保留</translation>
</message>
<message>
<source>Strength (G²)</source>
<translation>强度 (G²)</translation>
</message>
<message>
<source>Such as</source>
<translation>例如</translation>
</message>
<message>
<source>Surprise</source>
<translation>意外度</translation>
</message>
<message>
<source>Swap the two spaces</source>
<translation>交换两个空间</translation>
</message>
<message>
<source>Swapping the words brings in {}.</source>
<translation>交换词序后，近邻中新出现了 {0}。</translation>
</message>
<message>
<source>Swapping the words changes nothing.</source>
<translation>交换词序不会改变结果。</translation>
</message>
<message>
<source>Swapping the words moves p, but its ten nearest stay the same.</source>
<translation>交换词序会使 p 移动，但最近的十个近邻不变。</translation>
</message>
<message>
<source>Sweep</source>
<translation>参数扫描</translation>
</message>
<message>
<source>Sweep of {}</source>
<translation>扫描 {0}</translation>
</message>
<message>
<source>Sweeping</source>
<translation>正在扫描参数</translation>
</message>
<message>
<source>System</source>
<translation>跟随系统</translation>
</message>
<message>
<source>Take the tree that is shown as the right one.</source>
<translation>把当前显示的树作为正确答案。</translation>
</message>
<message>
<source>Takes about {} on two cores. The results stay in the library.</source>
<translation>双核约需 {0!t}。结果会保留在资料库中。</translation>
</message>
<message>
<source>Takes {}.</source>
<translation>取值：{0!t}。</translation>
</message>
<message>
<source>Teach</source>
<translation>示教</translation>
</message>
<message>
<source>Teach a copy</source>
<translation>对副本示教</translation>
</message>
<message>
<source>Teach the parser</source>
<translation>教一教分析器</translation>
</message>
<message>
<source>Teaching the parser</source>
<translation>正在对分析器示教</translation>
</message>
<message>
<source>Test against</source>
<translation>检验对象</translation>
</message>
<message>
<source>Test against…</source>
<translation>选择检验对象…</translation>
</message>
<message>
<source>Test on the texts</source>
<translation>在文本上检验</translation>
</message>
<message>
<source>Test stability</source>
<translation>检验稳定性</translation>
</message>
<message>
<source>Testing stability</source>
<translation>正在检验稳定性</translation>
</message>
<message>
<source>Testing…</source>
<translation>正在检验…</translation>
</message>
<message>
<source>Text going this way</source>
<translation>走此方向的文本</translation>
</message>
<message>
<source>Text to parse</source>
<translation>要分析的文本</translation>
</message>
<message>
<source>Texts</source>
<translation>文本</translation>
</message>
<message>
<source>Texts that you typed or pasted here.</source>
<translation>在这里输入或粘贴过的文本。</translation>
</message>
<message>
<source>That does not show that they are alike: small differences need more text to be seen.</source>
<translation>这并不说明二者相同：较小的差异需要更多文本才能看出。</translation>
</message>
<message>
<source>The band is a 95% interval. Peaks, in brackets, are chosen on these items, so they are optimistic.</source>
<translation>色带是 95% 区间。括号中的峰值是在这些项目上选出的，因此偏乐观。</translation>
</message>
<message>
<source>The best</source>
<translation>最优</translation>
</message>
<message>
<source>The best is {}, with {:.3f}.{} Click a run to take its value.</source>
<translation>最佳取值是 {0}，得分 {1}。{2}单击一次训练即可采用其取值。</translation>
</message>
<message>
<source>The best tree in which it does not.</source>
<translation>不满足此条件的最优树。</translation>
</message>
<message>
<source>The best tree in which this holds.</source>
<translation>满足此条件的最优树。</translation>
</message>
<message>
<source>The corpus could not be used</source>
<translation>无法使用此语料库</translation>
</message>
<message>
<source>The corpus has moved</source>
<translation>语料库已被移动</translation>
</message>
<message>
<source>The corpus has this phrase {:,} times.</source>
<translation>此短语在语料库中出现 {0} 次。</translation>
</message>
<message>
<source>The correlation, or accuracy by 3CosAdd for analogies, with 95% intervals, on the items that all the spaces cover. Phrases are composed by addition. The best published figure is in italics.</source>
<translation>相关系数（类比题为 3CosAdd 的准确率）及 95% 区间，基于所有空间都覆盖的项目。短语用加法组合。斜体是已发表的最好成绩。</translation>
</message>
<message>
<source>The cosine of this operator's vector and the encoder's.</source>
<translation>此算子的向量与编码器向量的余弦。</translation>
</message>
<message>
<source>The encoder is not on this computer yet.</source>
<translation>本机还没有此编码器。</translation>
</message>
<message>
<source>The first lines</source>
<translation>开头几行</translation>
</message>
<message>
<source>The first words</source>
<translation>开头的词</translation>
</message>
<message>
<source>The first {:,} of the {:,} words that fit {}</source>
<translation>符合 {2} 的 {1} 个词中的前 {0} 个</translation>
</message>
<message>
<source>The language changes at the next start. Your queries and settings are kept.</source>
<translation>语言将在下次启动时更改。你的查询和设置都会保留。</translation>
</message>
<message>
<source>The library's copy is deleted for good.</source>
<translation>资料库中的副本将被永久删除。</translation>
</message>
<message>
<source>The merge in bold is next. Only a greedy parser always takes the best pair. @ marks a partial phrase, made by binarising.</source>
<translation>加粗的是下一次合并。只有贪心分析器才总是选最优的一对。@ 表示二叉化产生的不完整短语。</translation>
</message>
<message>
<source>The network's log probability of this span and label, given the whole sentence.</source>
<translation>给定整个句子时，网络给出的此跨度及标签的对数概率。</translation>
</message>
<message>
<source>The operator and its settings are chosen on the other folds, so the score is not optimistic.</source>
<translation>算子及其设置在其他各折上选定，因此得分不会偏高。</translation>
</message>
<message>
<source>The operator that composes the words, following this tree.</source>
<translation>沿这棵树组合各词所用的算子。</translation>
</message>
<message>
<source>The other space</source>
<translation>另一个空间</translation>
</message>
<message>
<source>The passage</source>
<translation>原文</translation>
</message>
<message>
<source>The phrase is not observed, so p cannot be checked against it.</source>
<translation>此短语没有观测向量，无法用它检验 p。</translation>
</message>
<message>
<source>The plane of u and v</source>
<translation>u 与 v 的平面</translation>
</message>
<message>
<source>The preview was cancelled</source>
<translation>预览已取消</translation>
</message>
<message>
<source>The recursive network's score of the node's vector.</source>
<translation>递归网络为此节点的向量打的分。</translation>
</message>
<message>
<source>The relation between each phrase's two halves</source>
<translation>每个短语前后两部分的关系</translation>
</message>
<message>
<source>The relation between the phrase's two halves</source>
<translation>短语前后两部分的关系</translation>
</message>
<message>
<source>The result is saved as {}</source>
<translation>结果已保存为 {0}</translation>
</message>
<message>
<source>The rule's log probability, times the grammar's weight.</source>
<translation>规则的对数概率乘以文法的权重。</translation>
</message>
<message>
<source>The same from a terminal</source>
<translation>等效的终端命令</translation>
</message>
<message>
<source>The sentence</source>
<translation>句子</translation>
</message>
<message>
<source>The text in Inspect, parsed</source>
<translation>“查看”中的文本（自动分析）</translation>
</message>
<message>
<source>The texts could not be read</source>
<translation>无法读取文本</translation>
</message>
<message>
<source>The two trees have the same phrases.</source>
<translation>两棵树的短语完全相同。</translation>
</message>
<message>
<source>The word after “the”</source>
<translation>the 后面的词</translation>
</message>
<message>
<source>The {} of {:,} words</source>
<translation>{1} 个词中的{0}</translation>
</message>
<message>
<source>There is only one space in the library</source>
<translation>资料库中只有一个空间</translation>
</message>
<message>
<source>These trees are labelled with sentiment. A sentiment network can learn from them.</source>
<translation>这些树标有情感类别，可以用来训练情感网络。</translation>
</message>
<message>
<source>This archive holds several files.</source>
<translation>此压缩包含有多个文件。</translation>
</message>
<message>
<source>This context picks {}.{}</source>
<translation>此上下文选中了 {0}。{1}</translation>
</message>
<message>
<source>This could not be scored</source>
<translation>无法计分</translation>
</message>
<message>
<source>This file holds only numbers. Its words must come from a second file, one word on each line.</source>
<translation>此文件只有数字。对应的词须由另一个文件提供，每行一个。</translation>
</message>
<message>
<source>This format keeps its words in a second file, which has that name.</source>
<translation>此格式把词另存在第二个文件中，用的正是这个名称。</translation>
</message>
<message>
<source>This interrupts: {}. {}</source>
<translation>这会中断：{0}。{1}</translation>
</message>
<message>
<source>This is not a text file, so there are no lines to show.</source>
<translation>这不是文本文件，没有可显示的行。</translation>
</message>
<message>
<source>This needs a pretrained encoder.</source>
<translation>这需要预训练的编码器。</translation>
</message>
<message>
<source>This needs observed phrases, and the space has none. They can be taken from any corpus.</source>
<translation>这需要观测短语，而此空间没有。可以从任何语料库中提取。</translation>
</message>
<message>
<source>This operator has no result for this phrase.</source>
<translation>此算子对这个短语没有结果。</translation>
</message>
<message>
<source>This parser gives its nodes no vectors. Choose Words to see the nearest words.</source>
<translation>此分析器的节点没有向量。选择“词”可查看最近的词。</translation>
</message>
<message>
<source>This space cannot be opened</source>
<translation>无法打开此空间</translation>
</message>
<message>
<source>This space comes without its text</source>
<translation>此空间不附带原文</translation>
</message>
<message>
<source>This space has no observed phrases</source>
<translation>此空间没有观测短语</translation>
</message>
<message>
<source>This view needs a space of word vectors.</source>
<translation>此视图需要一个词向量空间。</translation>
</message>
<message>
<source>This word is not in the parser's vocabulary, so it is tagged by its spelling.</source>
<translation>此词不在分析器的词表中，其词性根据字形推断。</translation>
</message>
<message>
<source>Time</source>
<translation>用时</translation>
</message>
<message>
<source>To see what else changes, type sentences in Inspect or choose a treebank.</source>
<translation>要查看还有哪些变化，请在“查看”中输入句子，或选择树库。</translation>
</message>
<message>
<source>Too few items are covered.</source>
<translation>覆盖的项目太少。</translation>
</message>
<message>
<source>Too few uses here to tell</source>
<translation>此处用例太少，无法判断</translation>
</message>
<message>
<source>Traditional characters</source>
<translation>繁体字</translation>
</message>
<message>
<source>Train</source>
<translation>训练</translation>
</message>
<message>
<source>Train a parser</source>
<translation>训练分析器</translation>
</message>
<message>
<source>Train again with these settings</source>
<translation>用这些设置重新训练</translation>
</message>
<message>
<source>Train it</source>
<translation>开始训练</translation>
</message>
<message>
<source>Train will first download this encoder.</source>
<translation>训练前会先下载此编码器。</translation>
</message>
<message>
<source>Training found one sense of “{}”.</source>
<translation>训练后，“{0}”只有一个义项。</translation>
</message>
<message>
<source>Training {}</source>
<translation>正在训练 {0}</translation>
</message>
<message>
<source>Trains once for each value, with the other settings as they stand. The spaces are not kept.</source>
<translation>每个取值训练一次，其他设置保持不变。生成的空间不会保留。</translation>
</message>
<message>
<source>Translated as {}</source>
<translation>译作 {0}</translation>
</message>
<message>
<source>Tree</source>
<translation>树</translation>
</message>
<message>
<source>Tree of the match</source>
<translation>匹配项所在的树</translation>
</message>
<message>
<source>Tree score {}</source>
<translation>树的得分 {0}</translation>
</message>
<message>
<source>Tree {:,}</source>
<translation>第 {0} 棵树</translation>
</message>
<message>
<source>Tree {}</source>
<translation>第 {0} 棵树</translation>
</message>
<message>
<source>Treebank</source>
<translation>树库</translation>
</message>
<message>
<source>Treebank to check</source>
<translation>用于检查的树库</translation>
</message>
<message>
<source>Treebanks</source>
<translation>树库</translation>
</message>
<message>
<source>Trials</source>
<translation>试验</translation>
</message>
<message>
<source>Try again</source>
<translation>重试</translation>
</message>
<message>
<source>Try fewer conditions, or &lt;&lt; in place of &lt; to look at any depth.</source>
<translation>请减少条件，或用 &lt;&lt; 代替 &lt; 以搜索任意深度。</translation>
</message>
<message>
<source>Try it</source>
<translation>试一试</translation>
</message>
<message>
<source>Try it on public data</source>
<translation>在公开数据上试一试</translation>
</message>
<message>
<source>Try this method</source>
<translation>试用此方法</translation>
</message>
<message>
<source>Try {}</source>
<translation>试用 {0}</translation>
</message>
<message>
<source>Trying {}</source>
<translation>正在试验 {0}</translation>
</message>
<message>
<source>Trying {} failed. {}</source>
<translation>试验 {0} 失败。{1!t}</translation>
</message>
<message>
<source>Turn</source>
<translation>转向</translation>
</message>
<message>
<source>Two readings</source>
<translation>两种读法</translation>
</message>
<message>
<source>Two spaces</source>
<translation>两个空间</translation>
</message>
<message>
<source>Type a sentence, and spaCy parses it</source>
<translation>输入句子，由 spaCy 分析</translation>
</message>
<message>
<source>Type a word or a phrase of this space</source>
<translation>请输入此空间中的词或短语</translation>
</message>
<message>
<source>Type a word, a phrase, an expression such as king - man + woman, or a pattern such as un*able. Click any word to go on from it. On the map, scroll to zoom, drag to pan, and Shift-drag to select. Grey lines lead to the query's ten true neighbours: a long one shows where the map misleads. Passages shows the text behind a word. Corpora tests which words two sets of texts use differently. Two spaces shows what differs in another space. For Senses and Gates, see Examples.</source>
<translation>输入词、短语、表达式（如 国王 - 男人 + 女人）或通配模式（如 *主义）。单击任何词即可从它继续探索。在分布图上，滚轮缩放，拖动平移，按住 Shift 拖动可选择。灰线指向查询真正的十个近邻：线很长，说明图在那里失真。“原文”显示词背后的文本。“语料库”检验两批文本中哪些词用法不同。“两个空间”显示与另一个空间的差异。“义项”和“门控”请见“示例”。</translation>
</message>
<message>
<source>Type or paste text to see its tree under the parser chosen in the library. Colour says how likely each node is to be right. Click a node for its score and neighbours, and double-click to fold it. The wheel zooms, dragging pans, and the arrow keys walk the tree. Drag over words to require or forbid a phrase, a label or a tag. Compare sets two trees side by side, Find searches trees by a pattern, Teach trains a copy of the parser on your corrections, and Train makes a new parser.</source>
<translation>输入或粘贴文本，即可看到资料库中所选分析器给出的句法树。颜色表示每个节点正确的概率。单击节点查看其得分和近邻，双击可折叠。滚轮缩放，拖动平移，方向键在树中移动。拖选几个词，可以要求或禁止某个短语、标签或词性。“比较”并排显示两棵树，“查找”按模式搜索句法树，“示教”用你的更正训练分析器的副本，“训练”生成新的分析器。</translation>
</message>
<message>
<source>Type words around “{}” to pick a sense</source>
<translation>输入“{0}”周围的词来选定义项</translation>
</message>
<message>
<source>Type {} in a query or in Compose to use that sense.</source>
<translation>在查询或“组合”中输入 {0} 即可使用该义项。</translation>
</message>
<message>
<source>Type…</source>
<translation>输入…</translation>
</message>
<message>
<source>Typical passages</source>
<translation>典型原文</translation>
</message>
<message>
<source>Under way. The result opens when it is ready.</source>
<translation>正在进行。完成后会自动打开结果。</translation>
</message>
<message>
<source>Undo</source>
<translation>撤销</translation>
</message>
<message>
<source>Undo the corrections</source>
<translation>撤销更正</translation>
</message>
<message>
<source>Unknown</source>
<translation>未登录词</translation>
</message>
<message>
<source>Unknown ({:,})</source>
<translation>未登录词 ({0})</translation>
</message>
<message>
<source>Unknown words</source>
<translation>未登录词</translation>
</message>
<message>
<source>Unpin</source>
<translation>取消固定</translation>
</message>
<message>
<source>Unpin this view?</source>
<translation>要取消固定此视图吗？</translation>
</message>
<message>
<source>Up to three words to watch</source>
<translation>要观察的词，如：城市、音乐、大学</translation>
</message>
<message>
<source>Use</source>
<translation>使用</translation>
</message>
<message>
<source>Use as word list</source>
<translation>用作词表</translation>
</message>
<message>
<source>Use in Explore</source>
<translation>用于“探索”</translation>
</message>
<message>
<source>Use it</source>
<translation>使用它</translation>
</message>
<message>
<source>Use these</source>
<translation>使用所选</translation>
</message>
<message>
<source>Use this text</source>
<translation>使用此文本</translation>
</message>
<message>
<source>Use {}</source>
<translation>使用 {0}</translation>
</message>
<message>
<source>Used in Explore</source>
<translation>已用于“探索”</translation>
</message>
<message>
<source>Uses</source>
<translation>用例</translation>
</message>
<message>
<source>Usual</source>
<translation>通常值</translation>
</message>
<message>
<source>Value</source>
<translation>值</translation>
</message>
<message>
<source>Values</source>
<translation>数值</translation>
</message>
<message>
<source>Values, separated by spaces</source>
<translation>取值，以空格或顿号分隔</translation>
</message>
<message>
<source>Vary</source>
<translation>参数</translation>
</message>
<message>
<source>Vector</source>
<translation>向量</translation>
</message>
<message>
<source>Vectors</source>
<translation>向量</translation>
</message>
<message>
<source>Vocabulary</source>
<translation>词表</translation>
</message>
<message>
<source>Waiting its turn</source>
<translation>正在排队</translation>
</message>
<message>
<source>What fills “{}”?</source>
<translation>“{0}”对应哪个词？</translation>
</message>
<message>
<source>What if</source>
<translation>假设</translation>
</message>
<message>
<source>What if: {}</source>
<translation>假设：{0}</translation>
</message>
<message>
<source>What the columns list</source>
<translation>各列显示的内容</translation>
</message>
<message>
<source>What this node alone adds. The tree's score is the sum over all nodes.</source>
<translation>此节点单独贡献的分数。树的得分是所有节点之和。</translation>
</message>
<message>
<source>What to search</source>
<translation>搜索范围</translation>
</message>
<message>
<source>Where they differ most</source>
<translation>差异最大之处</translation>
</message>
<message>
<source>Where they differ most, by {}</source>
<translation>差异最大之处（按{0}）</translation>
</message>
<message>
<source>Which contexts survive</source>
<translation>哪些上下文会保留</translation>
</message>
<message>
<source>Which groups?</source>
<translation>比较哪些组？</translation>
</message>
<message>
<source>Which scores to show</source>
<translation>显示哪些得分</translation>
</message>
<message>
<source>Which words</source>
<translation>显示哪些词</translation>
</message>
<message>
<source>Who is the {}?</source>
<translation>{0} 是谁？</translation>
</message>
<message>
<source>Why these neighbours</source>
<translation>为何是这些近邻</translation>
</message>
<message>
<source>Why these, and how stable?</source>
<translation>为何是这些词？有多稳定？</translation>
</message>
<message>
<source>With</source>
<translation>对比</translation>
</message>
<message>
<source>With its words swapped, the phrase is not observed.</source>
<translation>交换词序后的短语没有观测向量。</translation>
</message>
<message>
<source>Word</source>
<translation>词</translation>
</message>
<message>
<source>Word frequencies</source>
<translation>词频</translation>
</message>
<message>
<source>Word list</source>
<translation>词表</translation>
</message>
<message>
<source>Word order: dog bites man</source>
<translation>词序：dog bites man</translation>
</message>
<message>
<source>Word vectors</source>
<translation>词向量</translation>
</message>
<message>
<source>Word whose path to show</source>
<translation>要显示路径的词</translation>
</message>
<message>
<source>Words</source>
<translation>词</translation>
</message>
<message>
<source>Words a second</source>
<translation>每秒词数</translation>
</message>
<message>
<source>Words and phrases</source>
<translation>词和短语</translation>
</message>
<message>
<source>Words of text</source>
<translation>总词次</translation>
</message>
<message>
<source>Words ruled out</source>
<translation>排除的词数</translation>
</message>
<message>
<source>Words that are struck out are too rare to keep</source>
<translation>划掉的词太罕见，不予保留</translation>
</message>
<message>
<source>Words to watch</source>
<translation>要观察的词</translation>
</message>
<message>
<source>Words with several senses</source>
<translation>多义词</translation>
</message>
<message>
<source>Workspace</source>
<translation>工作区</translation>
</message>
<message>
<source>Worst cases</source>
<translation>最差案例</translation>
</message>
<message>
<source>Worst first</source>
<translation>从最差的句子排起</translation>
</message>
<message>
<source>Worst sentences</source>
<translation>最差的句子</translation>
</message>
<message>
<source>You can train without it.</source>
<translation>不预览也可以训练。</translation>
</message>
<message>
<source>You can work in another tab meanwhile.</source>
<translation>在此期间可以使用其他标签页。</translation>
</message>
<message>
<source>You need not wait for this to press Train.</source>
<translation>不必等待，现在就可以按“训练”。</translation>
</message>
<message>
<source>Your sentence</source>
<translation>你的句子</translation>
</message>
<message>
<source>about </source>
<translation>约 </translation>
</message>
<message>
<source>against a phrase</source>
<translation>对比短语</translation>
</message>
<message>
<source>against {}</source>
<translation>对比 {0}</translation>
</message>
<message>
<source>all equal</source>
<translation>全部相同</translation>
</message>
<message>
<source>all of them</source>
<translation>全部</translation>
</message>
<message>
<source>all {:,}</source>
<translation>全部 {0}</translation>
</message>
<message>
<source>and score by</source>
<translation>计分依据</translation>
</message>
<message>
<source>and {} more</source>
<translation>另有 {0} 个</translation>
</message>
<message>
<source>and {} more files</source>
<translation>另有 {0} 个文件</translation>
</message>
<message>
<source>answer</source>
<translation>答案</translation>
</message>
<message>
<source>brackets</source>
<translation>括号表示</translation>
</message>
<message>
<source>compounds</source>
<translation>个复合词</translation>
</message>
<message>
<source>costs nothing</source>
<translation>得分不变</translation>
</message>
<message>
<source>costs {}</source>
<translation>得分降低 {0}</translation>
</message>
<message>
<source>default</source>
<translation>默认值</translation>
</message>
<message>
<source>failed</source>
<translation>失败</translation>
</message>
<message>
<source>first {:,}</source>
<translation>前 {0} 个</translation>
</message>
<message>
<source>fitted</source>
<translation>拟合值</translation>
</message>
<message>
<source>fitting…</source>
<translation>正在拟合…</translation>
</message>
<message>
<source>forbidding</source>
<translation>禁止</translation>
</message>
<message>
<source>gains {}: the search had missed this tree</source>
<translation>得分提高 {0}：搜索原先漏掉了这棵树</translation>
</message>
<message>
<source>in</source>
<translation>范围</translation>
</message>
<message>
<source>keeps {} of each word's {} nearest</source>
<translation>每个词的前 {1} 个近邻中，{0} 在图上仍相邻</translation>
</message>
<message>
<source>log₁₀ of the count</source>
<translation>频次的 log₁₀</translation>
</message>
<message>
<source>needs observed phrases</source>
<translation>需要观测短语</translation>
</message>
<message>
<source>neither</source>
<translation>都不是</translation>
</message>
<message>
<source>no</source>
<translation>否</translation>
</message>
<message>
<source>none</source>
<translation>无</translation>
</message>
<message>
<source>none: no vector</source>
<translation>无：没有向量</translation>
</message>
<message>
<source>not available</source>
<translation>不可用</translation>
</message>
<message>
<source>not downloaded</source>
<translation>未下载</translation>
</message>
<message>
<source>not fitted</source>
<translation>未拟合</translation>
</message>
<message>
<source>not observed</source>
<translation>未观测到</translation>
</message>
<message>
<source>observed {}</source>
<translation>观测：{0}</translation>
</message>
<message>
<source>on {:,}</source>
<translation>基于 {0} 项</translation>
</message>
<message>
<source>over</source>
<translation>取值</translation>
</message>
<message>
<source>pairs</source>
<translation>对</translation>
</message>
<message>
<source>percentile</source>
<translation>百分位</translation>
</message>
<message>
<source>phrases</source>
<translation>个短语</translation>
</message>
<message>
<source>questions</source>
<translation>道题</translation>
</message>
<message>
<source>rank</source>
<translation>排名</translation>
</message>
<message>
<source>requiring</source>
<translation>要求</translation>
</message>
<message>
<source>right</source>
<translation>正确</translation>
</message>
<message>
<source>settling…</source>
<translation>正在收敛…</translation>
</message>
<message>
<source>stopped early</source>
<translation>已提前停止</translation>
</message>
<message>
<source>swapped: {}</source>
<translation>交换后：{0}</translation>
</message>
<message>
<source>the first {} of {:,}</source>
<translation>前 {0} 个词（共 {1} 个）</translation>
</message>
<message>
<source>the starter's words and phrases</source>
<translation>入门空间的词和短语</translation>
</message>
<message>
<source>the words</source>
<translation>各词</translation>
</message>
<message>
<source>this space</source>
<translation>此空间</translation>
</message>
<message>
<source>too many dimensions</source>
<translation>维数过多</translation>
</message>
<message>
<source>u + v = v + u, so addition cannot tell who bit whom: it scores exactly 1. Only an operator that treats its two places differently scores less, as the encoder does.</source>
<translation>u + v = v + u，所以加法分不清是谁咬了谁：得分恰好为 1。只有区别对待两个位置的算子得分才会更低，编码器就是如此。</translation>
</message>
<message>
<source>under 1%</source>
<translation>不足 1%</translation>
</message>
<message>
<source>words</source>
<translation>个词</translation>
</message>
<message>
<source>wrong</source>
<translation>错误</translation>
</message>
<message>
<source>yes</source>
<translation>是</translation>
</message>
<message>
<source>{:,} found{}</source>
<translation>找到 {0} 个{1}</translation>
</message>
<message>
<source>{:,} frequent words in common keep {:.0%} of their neighbours. Mean cosine once aligned: {:.2f}.</source>
<translation>共有的 {0} 个高频词保留了 {1} 的近邻。对齐后的平均余弦：{2}。</translation>
</message>
<message>
<source>{:,} most frequent</source>
<translation>最高频的 {0} 个</translation>
</message>
<message>
<source>{:,} neighbours</source>
<translation>{0} 个近邻</translation>
</message>
<message>
<source>{:,} of {:,}</source>
<translation>{0} / {1}</translation>
</message>
<message>
<source>{:,} of {:,} contexts survive</source>
<translation>{1} 个上下文中保留了 {0} 个</translation>
</message>
<message>
<source>{:,} of {:,} covered</source>
<translation>覆盖 {0} / {1}</translation>
</message>
<message>
<source>{:,} of {:,} other sentences changed.{}</source>
<translation>其他 {1} 个句子中有 {0} 个发生了变化。{2}</translation>
</message>
<message>
<source>{:,} of {}</source>
<translation>{0} / {1}</translation>
</message>
<message>
<source>{:,} phrase{}</source>
<translation>{0} 个短语{1:.0}</translation>
</message>
<message>
<source>{:,} selected</source>
<translation>已选 {0} 个</translation>
</message>
<message>
<source>{:,} words fit {}</source>
<translation>有 {0} 个词符合 {1}</translation>
</message>
<message>
<source>{:,} words kept</source>
<translation>保留 {0} 个词</translation>
</message>
<message>
<source>{:,} words, fitted on the {}</source>
<translation>{0} 个词，按{1}拟合</translation>
</message>
<message>
<source>{:,} word{}</source>
<translation>{0} 个词{1:.0}</translation>
</message>
<message>
<source>{:.0%} of uses{}</source>
<translation>占用例的 {0}{1}</translation>
</message>
<message>
<source>{:.1f} to {:.1f}</source>
<translation>{0} 至 {1}</translation>
</message>
<message>
<source>{}
Columns read: {}.</source>
<translation>{0}
读取的列：{1}。</translation>
</message>
<message>
<source>{}
{:,} of {:,} items</source>
<translation>{0}
{2} 项中的 {1} 项</translation>
</message>
<message>
<source>{} Click it in the library to answer.</source>
<translation>{0}请在资料库中单击它来回答。</translation>
</message>
<message>
<source>{} Did you mean:</source>
<translation>{0!t}是否要找：</translation>
</message>
<message>
<source>{} You can choose several.</source>
<translation>{0}可以多选。</translation>
</message>
<message>
<source>{} against {}</source>
<translation>{0} 的变化：{1!t}</translation>
</message>
<message>
<source>{} and {} more are</source>
<translation>{0} 及另外 {1} 个文件</translation>
</message>
<message>
<source>{} and {}: {:.3f}</source>
<translation>{0} 与 {1}：{2}</translation>
</message>
<message>
<source>{} beside {}</source>
<translation>{0!t} 对比 {1!t}</translation>
</message>
<message>
<source>{} failed. {}</source>
<translation>{0} 失败。{1!t}</translation>
</message>
<message>
<source>{} files</source>
<translation>{0} 个文件</translation>
</message>
<message>
<source>{} groups…</source>
<translation>{0} 组…</translation>
</message>
<message>
<source>{} has no folders or columns to split it by.</source>
<translation>{0} 没有可用于分组的文件夹或列。</translation>
</message>
<message>
<source>{} in {}</source>
<translation>{1}，{0}</translation>
</message>
<message>
<source>{} is</source>
<translation>{0}</translation>
</message>
<message>
<source>{} is for another language.</source>
<translation>{0} 适用于另一种语言。</translation>
</message>
<message>
<source>{} is in the library, with a dev {} of {:.1f}.</source>
<translation>{0} 已加入资料库，开发集 {1!t} 为 {2}。</translation>
</message>
<message>
<source>{} is in the library.</source>
<translation>{0} 已加入资料库。</translation>
</message>
<message>
<source>{} knows few of these words. {}</source>
<translation>这些词 {0} 大多不认识。{1}</translation>
</message>
<message>
<source>{} learns from {}.{}</source>
<translation>“{0!t}”从{1!t}中学习。{2}</translation>
</message>
<message>
<source>{} neighbours</source>
<translation>{0!t}的近邻</translation>
</message>
<message>
<source>{} of memory</source>
<translation>占用 {0} 内存</translation>
</message>
<message>
<source>{} of memory{}</source>
<translation>占用 {0} 内存{1}</translation>
</message>
<message>
<source>{} of {}</source>
<translation>{0} / {1}</translation>
</message>
<message>
<source>{} of {} fillers are recalled correctly.</source>
<translation>{1} 个填充词中正确取回了 {0} 个。</translation>
</message>
<message>
<source>{} of {} right, from {} before</source>
<translation>{1} 个中答对 {0} 个，之前为 {2} 个</translation>
</message>
<message>
<source>{} of {} trees learned</source>
<translation>{1} 棵树中学会了 {0} 棵</translation>
</message>
<message>
<source>{} of “{}”</source>
<translation>“{1}”的 {0}</translation>
</message>
<message>
<source>{} on {:,} sentences{}.</source>
<translation>{0}，共 {1} 句{2}。</translation>
</message>
<message>
<source>{} read as {}.</source>
<translation>{0} 已按 {1} 读取。</translation>
</message>
<message>
<source>{} vector</source>
<translation>{0}向量</translation>
</message>
<message>
<source>{} with its 95% interval, on {}</source>
<translation>{0}（附 95% 区间），范围：{1}</translation>
</message>
<message>
<source>{} with “{}”</source>
<translation>含“{1}”的 {0}</translation>
</message>
<message>
<source>{} {:.3f}, 95% interval {:.3f} to {:.3f}</source>
<translation>{0!t} {1}，95% 区间 {2} 至 {3}</translation>
</message>
<message>
<source>{} {} as {}</source>
<translation>{0} {1} 为 {2}</translation>
</message>
<message>
<source>{} {}.</source>
<translation>{0}，{1}。</translation>
</message>
<message>
<source>{} · {:,.0f} per million</source>
<translation>{0} · 每百万词 {1} 次</translation>
</message>
<message>
<source>{}, about {:,} words in {:,} dimensions.</source>
<translation>{0!t}，约 {1} 个词，{2} 维。</translation>
</message>
<message>
<source>{}, for words that moved well beyond others as frequent.</source>
<translation>{0}，仅列出变化远超同频词的词。</translation>
</message>
<message>
<source>{}, noise included.</source>
<translation>{0}，含噪声。</translation>
</message>
<message>
<source>{}, parsed</source>
<translation>{0}（自动分析）</translation>
</message>
<message>
<source>{}.  left</source>
<translation>{0}.  左</translation>
</message>
<message>
<source>{}.  right</source>
<translation>{0}.  右</translation>
</message>
<message>
<source>{}: nearest neighbours</source>
<translation>{0!t}：最近邻</translation>
</message>
<message>
<source>{}: {}</source>
<translation>{0}：{1}</translation>
</message>
<message>
<source>{}{} on {:,} of {:,}.</source>
<translation>{0}{1}，基于 {3} 项中的 {2} 项。</translation>
</message>
<message>
<source>“With” on a noun</source>
<translation>with 修饰名词</translation>
</message>
<message>
<source>“With” on a verb</source>
<translation>with 修饰动词</translation>
</message>
<message>
<source>“with”: {} → {}</source>
<translation>with：{0!t} → {1!t}</translation>
</message>
<message>
<source>“with”: {}, as before</source>
<translation>with：{0!t}，与之前相同</translation>
</message>
<message>
<source>“{}” against “{}” in {}</source>
<translation>{2} 中的“{0}”与“{1}”</translation>
</message>
<message>
<source>“{}” along the groups</source>
<translation>“{0}”在各组间的变化</translation>
</message>
<message>
<source>“{}” differs no more than chance allows (q = {:.2f}).</source>
<translation>“{0}”的差异未超出偶然（q = {1}）。</translation>
</message>
<message>
<source>“{}” has {} values, and at most {} can be compared at once.</source>
<translation>“{0}”有 {1} 个值，而一次最多比较 {2} 个。</translation>
</message>
<message>
<source>“{}” in {}</source>
<translation>{1} 中的“{0}”</translation>
</message>
<message>
<source>“{}” in {} and in {}</source>
<translation>{1} 与 {2} 中的“{0}”</translation>
</message>
<message>
<source>“{}” is in the library.</source>
<translation>“{0}”已加入资料库。</translation>
</message>
<message>
<source>“{}” is ready, in the library.</source>
<translation>“{0}”已完成，在资料库中。</translation>
</message>
</context>
<context>
<name>Engine</name>
<message>
<source>(C) LDC 1995; fair use, non-commercial use only</source>
<translation>(C) LDC 1995；合理使用，仅限非商业用途</translation>
</message>
<message>
<source>(red wine) glass</source>
<translation>(red wine) glass</translation>
</message>
<message>
<source>* Settings chosen by cross-validation.</source>
<translation>* 设置由交叉验证选定。</translation>
</message>
<message>
<source>, and {:n} more</source>
<translation>等另外 {0} 处</translation>
</message>
<message>
<source>, as do {:n} later lines</source>
<translation>，后面另有 {0} 行也是如此</translation>
</message>
<message>
<source>, corrected for {:n} comparisons (max-t).</source>
<translation>，已按 {0} 次比较校正（max-t）。</translation>
</message>
<message>
<source>, of up to {:n} characters</source>
<translation>，且不超过 {0} 个字符</translation>
</message>
<message>
<source>, without {}.</source>
<translation>，不含 {0}。</translation>
</message>
<message>
<source>1,000,000 cased words from Wikipedia and news, in 300 dimensions.</source>
<translation>来自维基百科和新闻的 100 万个区分大小写的词，300 维。</translation>
</message>
<message>
<source>17 million words of English Wikipedia, in lower case and without punctuation. A quick corpus to train on.</source>
<translation>1700 万词的英语维基百科文本，全小写，无标点。适合快速训练。</translation>
</message>
<message>
<source>19,544 questions such as “man is to king as woman is to what?”, by Mikolov and others.</source>
<translation>19,544 道“man 之于 king，犹如 woman 之于什么？”这样的题目，作者 Mikolov 等。</translation>
</message>
<message>
<source>3,000,000 cased English words and phrases in 300 dimensions, by Mikolov and others. Takes 4 GB of memory.</source>
<translation>300 万个区分大小写的英语词和短语，300 维，作者 Mikolov 等。占用 4 GB 内存。</translation>
</message>
<message>
<source>324 pairs of two-word phrases rated for similarity: the usual test of composition. A third party's copy.</source>
<translation>324 对双词短语的相似度评分：检验语义组合的常用数据。第三方副本。</translation>
</message>
<message>
<source>33,334 sentence pairs from the European Parliament, as NLTK distributes them.</source>
<translation>欧洲议会的 33,334 个句对，NLTK 发布的版本。</translation>
</message>
<message>
<source>353 English word pairs rated for relatedness, by Finkelstein and others.</source>
<translation>353 个英语词对的相关度评分，作者 Finkelstein 等。</translation>
</message>
<message>
<source>400,000 lower-case English words from Wikipedia and Gigaword, by Pennington, Socher and Manning.</source>
<translation>来自维基百科和 Gigaword 的 40 万个小写英语词，作者 Pennington、Socher 和 Manning。</translation>
</message>
<message>
<source>999 English word pairs rated for similarity rather than association, by Hill, Reichart and Korhonen.</source>
<translation>999 个英语词对的相似度（而非联想度）评分，作者 Hill、Reichart 和 Korhonen。</translation>
</message>
<message>
<source>; kept beside it:</source>
<translation>；一并保留：</translation>
</message>
<message>
<source>; not used:</source>
<translation>；未使用：</translation>
</message>
<message>
<source>&lt;Map of {:n} words&gt;</source>
<translation>&lt;Map of {0} words&gt;</translation>
</message>
<message>
<source>&lt;Parser: {}&gt;</source>
<translation>&lt;Parser: {0}&gt;</translation>
</message>
<message>
<source>&lt;Space of {:n} words in {:n} dimensions&gt;</source>
<translation>&lt;Space of {0} words in {1} dimensions&gt;</translation>
</message>
<message>
<source>&lt;span style="white-space: pre-wrap"&gt;{}&lt;/span&gt;</source>
<translation>&lt;span style="white-space: pre-wrap"&gt;{0}&lt;/span&gt;</translation>
</message>
<message>
<source>&lt;span style="{{}}; white-space: pre"&gt; {{}} &lt;/span&gt;</source>
<translation>&lt;span style="{{}}; white-space: pre"&gt; {{}} &lt;/span&gt;</translation>
</message>
<message>
<source>A</source>
<translation>A</translation>
</message>
<message>
<source>A &lt; B has a child B, A &lt;&lt; B has a B below it, A &gt; B has a parent B, A $ B has a sister B.</source>
<translation>A &lt; B：有子节点 B；A &lt;&lt; B：下方有 B；A &gt; B：父节点是 B；A $ B：有兄弟节点 B。</translation>
</message>
<message>
<source>A bracket is closed that was never opened.</source>
<translation>有一个右括号缺少对应的左括号。</translation>
</message>
<message>
<source>A bracket is opened but never closed.</source>
<translation>有一个左括号没有闭合。</translation>
</message>
<message>
<source>A corpus's vectors joined with a transformer's, against the corpus's alone.</source>
<translation>语料库向量与 Transformer 向量合并，对比只用语料库向量。</translation>
</message>
<message>
<source>A dimension for each word, so that none resembles another. It shows why the rest exist.</source>
<translation>每个词独占一维，因此彼此毫不相似。它说明了为什么需要其他方法。</translation>
</message>
<message>
<source>A grammar and the context propose trees, and an untied recursive network ranks them.</source>
<translation>文法和上下文提出候选树，再由不共享权重的递归网络排序。</translation>
</message>
<message>
<source>A grammar with word vectors, against one without.</source>
<translation>带词向量的文法，对比不带的。</translation>
</message>
<message>
<source>A header</source>
<translation>表头</translation>
</message>
<message>
<source>A hundred strong directions, against the whole sparse matrix.</source>
<translation>一百个最强的方向，对比整个稀疏矩阵。</translation>
</message>
<message>
<source>A learned tensor maps u ⊗ v back among the words.</source>
<translation>用学到的张量把 u ⊗ v 映射回词空间。</translation>
</message>
<message>
<source>A map needs {} uses with words around them, and “{}” has {}.</source>
<translation>分布图需要 {0} 个带上下文的用例，而“{1}”只有 {2} 个。</translation>
</message>
<message>
<source>A mean in which frequent words count less, without what all such means share.</source>
<translation>高频词权重较低的平均，并去掉所有此类平均的共同成分。</translation>
</message>
<message>
<source>A network that sees the order of a window, against a bag of words.</source>
<translation>能看到窗口内词序的网络，对比词袋。</translation>
</message>
<message>
<source>A pair of brackets holds no word.</source>
<translation>有一对括号里没有词。</translation>
</message>
<message>
<source>A parser needs a space of at least two words and two dimensions.</source>
<translation>分析器需要至少有两个词、两个维度的空间。</translation>
</message>
<message>
<source>A pattern may have {:n} characters at most.</source>
<translation>模式最多 {0} 个字符。</translation>
</message>
<message>
<source>A phrase may have {} words at most.</source>
<translation>一个短语最多 {0} 个词。</translation>
</message>
<message>
<source>A phrase needs at least one word.</source>
<translation>短语至少要有一个词。</translation>
</message>
<message>
<source>A phrase placed by its contexts (Observed), beside the sum of its words (Additive).</source>
<translation>由上下文定位的短语（观测），与其各词之和（加法）并排比较。</translation>
</message>
<message>
<source>A phrase's own vector</source>
<translation>短语自身的向量</translation>
</message>
<message>
<source>A pretrained transformer reads the whole phrase: the reference for the others.</source>
<translation>由预训练的 Transformer 读取整个短语：其他算子的参照。</translation>
</message>
<message>
<source>A pretrained transformer's vectors for a corpus's words and phrases, or else the starter's.</source>
<translation>用预训练的 Transformer 为语料库（或入门空间）的词和短语生成向量。</translation>
</message>
<message>
<source>A query may have {:n} characters at most.</source>
<translation>查询最多 {0} 个字符。</translation>
</message>
<message>
<source>A query may have {} words at most.</source>
<translation>查询最多 {0} 个词。</translation>
</message>
<message>
<source>A secure connection to {} could not be made. Check the computer's date, and any proxy.</source>
<translation>无法与 {0} 建立安全连接。请检查本机日期和代理设置。</translation>
</message>
<message>
<source>A sentence encoder for about 50 languages, Chinese among them, in one space of 384 dimensions.</source>
<translation>支持约 50 种语言（含中文）的句子编码器，共用一个 384 维空间。</translation>
</message>
<message>
<source>A sentiment parser gives the probability of each class, and does not rate its brackets.</source>
<translation>情感分析器给出各类别的概率，但不评估结构的置信度。</translation>
</message>
<message>
<source>A sentiment parser goes with trees labelled 0 to 4, and only with those.</source>
<translation>情感分析器须搭配标有 0 到 4 的树，这种树也只能搭配情感分析器。</translation>
</message>
<message>
<source>A small, fast English sentence encoder of 384 dimensions. The encoder operator uses it unless told otherwise.</source>
<translation>小而快的英语句子编码器，384 维。编码器算子默认使用它。</translation>
</message>
<message>
<source>A sum in brackets cannot be part of a phrase. Put + or - beside the bracket.</source>
<translation>括号中的和式不能作为短语的一部分。请在括号旁加上 + 或 -。</translation>
</message>
<message>
<source>A sum with a weight on each word, so that order matters.</source>
<translation>每个词各带一个权重再求和，因此词序会起作用。</translation>
</message>
<message>
<source>A tab or line end in {} was written as a space.</source>
<translation>{0} 中的制表符或换行符已写成空格。</translation>
</message>
<message>
<source>A test needs two different rows that both have a score under “{}”.</source>
<translation>检验需要两个不同的行，且二者在“{0}”下都有得分。</translation>
</message>
<message>
<source>A transformer's words, against a corpus's.</source>
<translation>Transformer 的词向量，对比语料库的。</translation>
</message>
<message>
<source>A weight is written as in 0.5 * king</source>
<translation>权重应写成 0.5 * 国王 的形式</translation>
</message>
<message>
<source>A word is missing after “{}”</source>
<translation>“{0}”后面缺少一个词</translation>
</message>
<message>
<source>A word is missing before “{}”</source>
<translation>“{0}”前面缺少一个词</translation>
</message>
<message>
<source>A word list may have {:n} characters at most.</source>
<translation>词表最多 {0} 个字符。</translation>
</message>
<message>
<source>A word list may have {:n} words at most, and this has {:n}.</source>
<translation>词表最多 {0} 个词，而这里有 {1} 个。</translation>
</message>
<message>
<source>A word with this share of the text counts half.</source>
<translation>在文本中占此比例的词，权重减半。</translation>
</message>
<message>
<source>A-not-A or A-one-A verb compound</source>
<translation>“A 不 A”或“A 一 A”式复合动词</translation>
</message>
<message>
<source>About how many neighbours each word attends to.</source>
<translation>每个词大约顾及多少个近邻。</translation>
</message>
<message>
<source>About how many times more often than by chance two words must meet to be joined.</source>
<translation>两个词相邻的次数约为随机情况的多少倍才连成一个。</translation>
</message>
<message>
<source>Accept-Encoding</source>
<translation>Accept-Encoding</translation>
</message>
<message>
<source>Accuracy of positive or negative on unseen sentences</source>
<translation>在未见过的句子上判断积极或消极的准确率</translation>
</message>
<message>
<source>AdaGrad's step.</source>
<translation>AdaGrad 的步长。</translation>
</message>
<message>
<source>Add a file of bracketed trees, to score the library's parsers on it.</source>
<translation>请添加括号表示的句法树文件，用它为资料库中的分析器计分。</translation>
</message>
<message>
<source>Add a network that reads the whole sentence, tags it and prunes the chart.</source>
<translation>加入一个通读全句的网络，用于标注词性并为线图剪枝。</translation>
</message>
<message>
<source>Add a second corpus, or put each group in a folder.</source>
<translation>请再添加一个语料库，或把每组放进一个文件夹。</translation>
</message>
<message>
<source>Add people's ratings, or analogies, to compare spaces on them.</source>
<translation>请添加人工评分或类比题，用来比较各个空间。</translation>
</message>
<message>
<source>Add phrases à la carte</source>
<translation>添加短语（à la carte）</translation>
</message>
<message>
<source>Add the tensor term, by which one child can scale the other.</source>
<translation>加入张量项，使一个子节点能缩放另一个。</translation>
</message>
<message>
<source>Adding subwords</source>
<translation>正在加入子词</translation>
</message>
<message>
<source>Additive</source>
<translation>加法</translation>
</message>
<message>
<source>Adds those neighbours of the first word that suit the second.</source>
<translation>加入第一个词的近邻中与第二个词相配的那些。</translation>
</message>
<message>
<source>Agreement between the raters</source>
<translation>评分者之间的一致度</translation>
</message>
<message>
<source>Aligning the words</source>
<translation>正在做词对齐</translation>
</message>
<message>
<source>All the words of this corpus occur in the same contexts. Add more varied text.</source>
<translation>此语料库中所有词的上下文都相同。请加入更多样的文本。</translation>
</message>
<message>
<source>Alpha</source>
<translation>α</translation>
</message>
<message>
<source>Although the committee had promised that the bridge, which engineers from three countries designed after the flood destroyed the old one, would open before the end of the summer, the people of the valley, who had heard such promises many times, kept their small boats ready and continued to cross the river at dawn.</source>
<translation>Although the committee had promised that the bridge, which engineers from three countries designed after the flood destroyed the old one, would open before the end of the summer, the people of the valley, who had heard such promises many times, kept their small boats ready and continued to cross the river at dawn.</translation>
</message>
<message>
<source>An English sentence encoder of 768 dimensions. It agrees better with people than MiniLM, and is several times slower.</source>
<translation>768 维的英语句子编码器。比 MiniLM 更接近人的判断，但慢数倍。</translation>
</message>
<message>
<source>An encoder and a dictionary</source>
<translation>编码器加词典</translation>
</message>
<message>
<source>An id names a file in the library's folder.</source>
<translation>An id names a file in the library's folder.</translation>
</message>
<message>
<source>An odd one out needs at least three words.</source>
<translation>找出异类至少需要三个词。</translation>
</message>
<message>
<source>Annotations CC BY 4.0; texts vary by genre (CC BY, BY-SA, BY-NC-SA)</source>
<translation>标注为 CC BY 4.0；文本因体裁而异（CC BY、BY-SA、BY-NC-SA）</translation>
</message>
<message>
<source>Another Phrasescope window is open</source>
<translation>已有另一个 Phrasescope 窗口打开</translation>
</message>
<message>
<source>Answering analogies</source>
<translation>正在解答类比题</translation>
</message>
<message>
<source>Apache 2.0</source>
<translation>Apache 2.0</translation>
</message>
<message>
<source>Article and number give no hint, so the parser went by what the nouns mean.</source>
<translation>冠词和单复数都不提供线索，因此分析器依据的是名词的意义。</translation>
</message>
<message>
<source>As bilinear, but the first word enters twice.</source>
<translation>同双线性，但第一个词参与两次。</translation>
</message>
<message>
<source>Ask for at least one neighbour, not {}.</source>
<translation>近邻至少要一个，不能是 {0} 个。</translation>
</message>
<message>
<source>Ask for fewer.</source>
<translation>请减少次数。</translation>
</message>
<message>
<source>At character {}: {}</source>
<translation>第 {0} 个字符处：{1!t}</translation>
</message>
<message>
<source>At most this many frequent phrases, such as “black hair”, get vectors of their own. 0 makes none.</source>
<translation>最多有多少个高频短语（如“黑色头发”）拥有自己的向量。0 表示不生成。</translation>
</message>
<message>
<source>At most this many phrases get vectors of their own.</source>
<translation>最多有多少个短语拥有自己的向量。</translation>
</message>
<message>
<source>Attract</source>
<translation>吸引</translation>
</message>
<message>
<source>Au + Bv</source>
<translation>Au + Bv</translation>
</message>
<message>
<source>Axes</source>
<translation>自选坐标轴</translation>
</message>
<message>
<source>Batch</source>
<translation>批大小</translation>
</message>
<message>
<source>Beam</source>
<translation>束宽</translation>
</message>
<message>
<source>Bengio's network, which predicts the next word. Slow, and it reports a held-out perplexity.</source>
<translation>Bengio 的网络，预测下一个词。较慢，会报告留出集上的困惑度。</translation>
</message>
<message>
<source>Beta</source>
<translation>β</translation>
</message>
<message>
<source>BiRD</source>
<translation>BiRD</translation>
</message>
<message>
<source>Bilinear</source>
<translation>双线性</translation>
</message>
<message>
<source>Binarising the trees</source>
<translation>正在把树二叉化</translation>
</message>
<message>
<source>Binding takes up to {:n} dimensions, and this space has {:n}.</source>
<translation>绑定最多支持 {0} 维，而此空间有 {1} 维。</translation>
</message>
<message>
<source>Bits</source>
<translation>位数</translation>
</message>
<message>
<source>Bracketing epochs</source>
<translation>结构分析轮数</translation>
</message>
<message>
<source>Brackets may be nested {} deep at most.</source>
<translation>括号最多嵌套 {0} 层。</translation>
</message>
<message>
<source>Break it into lines</source>
<translation>请把它分成多行</translation>
</message>
<message>
<source>CC BY 4.0</source>
<translation>CC BY 4.0</translation>
</message>
<message>
<source>CC BY-SA 3.0</source>
<translation>CC BY-SA 3.0</translation>
</message>
<message>
<source>CC BY-SA 4.0 (annotations; underlying texts have other owners)</source>
<translation>CC BY-SA 4.0（仅标注；原文另有版权方）</translation>
</message>
<message>
<source>CC BY-SA 4.0 and GFDL</source>
<translation>CC BY-SA 4.0 和 GFDL</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>已取消。</translation>
</message>
<message>
<source>Candidates</source>
<translation>候选数</translation>
</message>
<message>
<source>Cannot tell: resampling needs {} documents, or a longer text.</source>
<translation>无法判断：重抽样需要 {0} 篇文档，或更长的文本。</translation>
</message>
<message>
<source>Cannot tell: too few {} in {}. Each group needs {} documents or {:n} words at the very least. Add text.</source>
<translation>无法判断：{1} 中的{0!t}太少。每组至少需要 {2} 篇文档或 {3} 词。请增加文本。</translation>
</message>
<message>
<source>Cannot tell: {}, and none has. Add text.</source>
<translation>无法判断：{0!t}，而没有词达到。请增加文本。</translation>
</message>
<message>
<source>Centre</source>
<translation>中心化</translation>
</message>
<message>
<source>Centre a space</source>
<translation>空间中心化</translation>
</message>
<message>
<source>Centring</source>
<translation>正在中心化</translation>
</message>
<message>
<source>Changed {} that this format cannot hold, or not twice, to {}.</source>
<translation>有 {0!t}无法以此格式保存或出现重复，已改为 {1}。</translation>
</message>
<message>
<source>Checking the download</source>
<translation>正在校验下载的文件</translation>
</message>
<message>
<source>Checking the lesson</source>
<translation>正在检验示教效果</translation>
</message>
<message>
<source>Checking the map against the space</source>
<translation>正在对照空间检查分布图</translation>
</message>
<message>
<source>Chinese</source>
<translation>中文</translation>
</message>
<message>
<source>Chinese Wikipedia</source>
<translation>中文维基百科</translation>
</message>
<message>
<source>Chinese words from Common Crawl and Wikipedia, in 300 dimensions.</source>
<translation>来自 Common Crawl 和维基百科的中文词，300 维。</translation>
</message>
<message>
<source>Choose 2 to {} groups, or none to compare them all.</source>
<translation>请选择 2 到 {0} 个组；不选则比较全部。</translation>
</message>
<message>
<source>Choose 2 to {} of the {:n} groups of “{}”: {}.</source>
<translation>“{2}”共有 {1} 组，请从中选择 2 到 {0} 组：{3}。</translation>
</message>
<message>
<source>Choose a column for the text, and one column for the label.</source>
<translation>请选择文本所在的列，以及一个标签列。</translation>
</message>
<message>
<source>Choose a column for the text.</source>
<translation>请选择文本所在的列。</translation>
</message>
<message>
<source>Choose a space in the library.</source>
<translation>请在资料库中选择一个空间。</translation>
</message>
<message>
<source>Choose from: {}.</source>
<translation>可选：{0}。</translation>
</message>
<message>
<source>Choose with --column {}, for example.</source>
<translation>请用 --column {0} 之类的选项指定。</translation>
</message>
<message>
<source>Choose with --kind {}, for example.</source>
<translation>请用 --kind {0} 之类的选项指定。</translation>
</message>
<message>
<source>Choose with --sheet "{}", for example.</source>
<translation>请用 --sheet "{0}" 之类的选项指定。</translation>
</message>
<message>
<source>Choosing phrases</source>
<translation>正在挑选短语</translation>
</message>
<message>
<source>Classes each node from very negative to very positive. Needs trees labelled 0 to 4.</source>
<translation>把每个节点分为从非常消极到非常积极的类别。需要标有 0 到 4 的树。</translation>
</message>
<message>
<source>Clustering</source>
<translation>正在聚类</translation>
</message>
<message>
<source>Clusters group uses with like contexts. They may be topics or senses, and any uses make some.</source>
<translation>聚类把上下文相近的用例归在一起。它们可能是主题，也可能是义项；任何用例都能聚出类来。</translation>
</message>
<message>
<source>Collapse prepositions</source>
<translation>折叠介词</translation>
</message>
<message>
<source>Collobert and Weston's network, which tells a true window from one with a wrong middle word.</source>
<translation>Collobert 和 Weston 的网络，区分真实的窗口与中间词被换掉的窗口。</translation>
</message>
<message>
<source>Column</source>
<translation>列</translation>
</message>
<message>
<source>Column “{}” can fill only one role.</source>
<translation>“{0}”列只能担任一个角色。</translation>
</message>
<message>
<source>Columns read: {}.</source>
<translation>读取的列：{0}。</translation>
</message>
<message>
<source>Columns: {}.</source>
<translation>列：{0}。</translation>
</message>
<message>
<source>ComTrans English–French</source>
<translation>ComTrans 英法对照</translation>
</message>
<message>
<source>Compare a part of it.</source>
<translation>请只比较其中一部分。</translation>
</message>
<message>
<source>Comparing neighbours</source>
<translation>正在比较近邻</translation>
</message>
<message>
<source>Comparing this corpus</source>
<translation>比较此语料库</translation>
</message>
<message>
<source>Component {} · {:n} of variance</source>
<translation>第 {0} 主成分 · 占方差的 {1}</translation>
</message>
<message>
<source>Components</source>
<translation>主成分数</translation>
</message>
<message>
<source>Composing every phrase</source>
<translation>正在组合所有短语</translation>
</message>
<message>
<source>Composing the phrases</source>
<translation>正在组合短语</translation>
</message>
<message>
<source>Composing this list</source>
<translation>组合此列表</translation>
</message>
<message>
<source>Compositional vector grammar</source>
<translation>组合向量文法</translation>
</message>
<message>
<source>Compositions</source>
<translation>Compositions</translation>
</message>
<message>
<source>Connect the previous words' vectors straight to the output as well.</source>
<translation>把前面各词的向量也直接连到输出层。</translation>
</message>
<message>
<source>Connecting to {}</source>
<translation>正在连接 {0}</translation>
</message>
<message>
<source>Constituency trees of English in many genres, from Georgetown University. Mostly a parser's output.</source>
<translation>乔治城大学的多体裁英语成分句法树。大多由分析器生成。</translation>
</message>
<message>
<source>Content-Encoding</source>
<translation>Content-Encoding</translation>
</message>
<message>
<source>Content-Range</source>
<translation>Content-Range</translation>
</message>
<message>
<source>Context</source>
<translation>上下文</translation>
</message>
<message>
<source>Context epochs</source>
<translation>上下文轮数</translation>
</message>
<message>
<source>Context network</source>
<translation>上下文网络</translation>
</message>
<message>
<source>Context size</source>
<translation>上下文宽度</translation>
</message>
<message>
<source>Contexts' counts are raised to this power, so that rare ones are not overrated. 1 leaves them.</source>
<translation>对上下文的计数取此次幂，以免高估罕见的上下文。1 表示不变。</translation>
</message>
<message>
<source>Contrast</source>
<translation>对比权重</translation>
</message>
<message>
<source>Convolution</source>
<translation>循环卷积</translation>
</message>
<message>
<source>Cosine with {}</source>
<translation>与 {0} 的余弦</translation>
</message>
<message>
<source>Count</source>
<translation>次数</translation>
</message>
<message>
<source>Count hypernyms and hyponyms as synonyms.</source>
<translation>把上位词和下位词也算作同义词。</translation>
</message>
<message>
<source>Counter-fitting</source>
<translation>反向拟合（Counter-fitting）</translation>
</message>
<message>
<source>Counting contexts</source>
<translation>正在统计上下文</translation>
</message>
<message>
<source>Counting further contexts</source>
<translation>继续统计上下文</translation>
</message>
<message>
<source>Counting rules</source>
<translation>正在统计规则</translation>
</message>
<message>
<source>Counting the contexts</source>
<translation>正在统计上下文</translation>
</message>
<message>
<source>Counting uses</source>
<translation>正在统计用例</translation>
</message>
<message>
<source>Counting words in documents</source>
<translation>正在统计文档中的词</translation>
</message>
<message>
<source>Counts on Wikipedia</source>
<translation>维基百科上的计数</translation>
</message>
<message>
<source>Counts weighed by how surprising they are, against plain counts.</source>
<translation>按意外程度加权的计数，对比原始计数。</translation>
</message>
<message>
<source>Data</source>
<translation>数据</translation>
</message>
<message>
<source>Data set</source>
<translation>数据集</translation>
</message>
<message>
<source>Define it first, as in @ {} /^NN/;</source>
<translation>请先定义，例如 @ {0} /^NN/;</translation>
</message>
<message>
<source>Dense</source>
<translation>Dense</translation>
</message>
<message>
<source>Dependency skip-gram</source>
<translation>依存 Skip-gram</translation>
</message>
<message>
<source>Derivations that the network ranks.</source>
<translation>交给网络排序的推导数。</translation>
</message>
<message>
<source>Detecting phrases</source>
<translation>正在识别短语</translation>
</message>
<message>
<source>Dev {} {:n}</source>
<translation>开发集 {0!t} {1}</translation>
</message>
<message>
<source>Did you mean {}?</source>
<translation>是否要找 {0}？</translation>
</message>
<message>
<source>Dilation</source>
<translation>伸缩</translation>
</message>
<message>
<source>Dimensions</source>
<translation>维数</translation>
</message>
<message>
<source>Dimensions are scaled by their singular values to this power. With 0 all count alike.</source>
<translation>各维按其奇异值的此次幂缩放。0 表示各维同等重要。</translation>
</message>
<message>
<source>Direct</source>
<translation>直连</translation>
</message>
<message>
<source>Direction</source>
<translation>方向</translation>
</message>
<message>
<source>Distil an encoder</source>
<translation>蒸馏编码器</translation>
</message>
<message>
<source>Distilling {:n} words and phrases</source>
<translation>蒸馏 {0} 个词和短语</translation>
</message>
<message>
<source>Document</source>
<translation>文档</translation>
</message>
<message>
<source>Downloading from {}</source>
<translation>正在从 {0} 下载</translation>
</message>
<message>
<source>Downloading {}</source>
<translation>正在下载 {0}</translation>
</message>
<message>
<source>Draws tighter clusters than t-SNE, and keeps fewer of each word's closest neighbours.</source>
<translation>簇比 t-SNE 更紧凑，但保留的最近邻较少。</translation>
</message>
<message>
<source>Drop punctuation and split off endings such as 's. Turn off for text that spaces alone divide.</source>
<translation>去掉标点，并切出 's 等词尾。文本若只按空格分词，请关闭。</translation>
</message>
<message>
<source>Dropout</source>
<translation>丢弃率</translation>
</message>
<message>
<source>Each phrase must be a string, and {:n} is not.</source>
<translation>每个短语都须是字符串，{0} 不是。</translation>
</message>
<message>
<source>Each row needs two words or phrases and a number, such as “tiger, cat, 7.35”.</source>
<translation>每行需要两个词或短语和一个数，例如“老虎, 猫, 7.35”。</translation>
</message>
<message>
<source>Each two phrases are compared in lists of up to {:n}, and this has {:n}. Shorten the list, or take the vectors.</source>
<translation>两两比较最多支持 {0} 个短语，而此列表有 {1} 个。请缩短列表，或改取向量。</translation>
</message>
<message>
<source>Each word passes through a learned matrix before the sum.</source>
<translation>每个词先乘以学到的矩阵，再求和。</translation>
</message>
<message>
<source>Each word's cosine with two expressions of your choice.</source>
<translation>每个词与你所选的两个表达式的余弦。</translation>
</message>
<message>
<source>Embedding Projector</source>
<translation>Embedding Projector</translation>
</message>
<message>
<source>Encoder</source>
<translation>编码器</translation>
</message>
<message>
<source>Encoding</source>
<translation>编码</translation>
</message>
<message>
<source>Encoding phrases</source>
<translation>正在编码短语</translation>
</message>
<message>
<source>Encoding the space's words</source>
<translation>正在编码空间中的词</translation>
</message>
<message>
<source>English</source>
<translation>英语</translation>
</message>
<message>
<source>Epochs</source>
<translation>轮数</translation>
</message>
<message>
<source>Every sentence has more than {} words, which is the limit.</source>
<translation>每个句子都超过了 {0} 词的上限。</translation>
</message>
<message>
<source>Every value of u times every value of v. It grows with each word.</source>
<translation>u 的每个值乘以 v 的每个值。每多一个词，规模就增大一次。</translation>
</message>
<message>
<source>F1 on {:n} unseen sentences</source>
<translation>{0} 个未见过的句子上的 F1</translation>
</message>
<message>
<source>Factorising</source>
<translation>正在分解矩阵</translation>
</message>
<message>
<source>Fewer than two operators give these items different values in this space.</source>
<translation>在此空间中，能为这些项目给出不同数值的算子不足两个。</translation>
</message>
<message>
<source>Film review sentences</source>
<translation>影评句子</translation>
</message>
<message>
<source>Finding neighbours</source>
<translation>正在查找近邻</translation>
</message>
<message>
<source>Finding the best trees</source>
<translation>正在寻找最优的树</translation>
</message>
<message>
<source>Finding the old neighbours</source>
<translation>正在查找原有的近邻</translation>
</message>
<message>
<source>Finding the senses</source>
<translation>正在寻找义项</translation>
</message>
<message>
<source>Finding the shared words</source>
<translation>正在查找共有的词</translation>
</message>
<message>
<source>Finds each word's senses from its contexts and, given a translation, from how it is translated.</source>
<translation>根据上下文找出每个词的义项；若有译文，也参考它的译法。</translation>
</message>
<message>
<source>First add {}.</source>
<translation>请先添加{0!t}。</translation>
</message>
<message>
<source>First open a space to start from.</source>
<translation>请先打开一个起始空间。</translation>
</message>
<message>
<source>Fits vectors whose dot products give the logarithms of co-occurrence counts.</source>
<translation>拟合向量，使其点积等于共现次数的对数。</translation>
</message>
<message>
<source>Fitting the full additive operator</source>
<translation>正在拟合全加法算子</translation>
</message>
<message>
<source>Fitting the lexical functions</source>
<translation>正在拟合词汇函数</translation>
</message>
<message>
<source>Fitting the recursive operator</source>
<translation>正在拟合递归算子</translation>
</message>
<message>
<source>Fitting the transweight operator</source>
<translation>正在拟合变换加权算子</translation>
</message>
<message>
<source>Fitting the {} operator</source>
<translation>正在拟合{0!t}算子</translation>
</message>
<message>
<source>Fitting {} diverged. The space's values may be too large: scale them down.</source>
<translation>拟合{0!t}算子时发散。空间中的数值可能过大，请先缩小。</translation>
</message>
<message>
<source>Floats | csr_array</source>
<translation>Floats | csr_array</translation>
</message>
<message>
<source>For {}, the trees were searched as written: with function tags and traces, so that NP does not match NP-SBJ.</source>
<translation>为查找 {0}，已按原样搜索：保留功能标记和语迹，因此 NP 不匹配 NP-SBJ。</translation>
</message>
<message>
<source>Ft</source>
<translation>Ft</translation>
</message>
<message>
<source>Full additive</source>
<translation>全加法</translation>
</message>
<message>
<source>GUM dependencies</source>
<translation>GUM 依存树</translation>
</message>
<message>
<source>GUM trees</source>
<translation>GUM 句法树</translation>
</message>
<message>
<source>Gates on a parse's arcs</source>
<translation>依存弧上的门控</translation>
</message>
<message>
<source>Gathering held-out text</source>
<translation>正在收集留出的文本</translation>
</message>
<message>
<source>Give from 1 to {:n} phrases, one on each line.</source>
<translation>请给出 1 到 {0} 个短语，每行一个。</translation>
</message>
<message>
<source>Give from 1 to {} roles, each with a word to fill it.</source>
<translation>请给出 1 到 {0} 个角色，每个角色填一个词。</translation>
</message>
<message>
<source>Give from 2 to {} values of {}, separated by spaces.</source>
<translation>请给出 {1} 的 2 到 {0} 个取值，以空格分隔。</translation>
</message>
<message>
<source>Give one bracketed tree; this text has {}.</source>
<translation>请只给出一棵括号表示的树；此文本有 {0} 棵。</translation>
</message>
<message>
<source>Give the file's decimal mark with --decimal . or --decimal ,</source>
<translation>请用 --decimal . 或 --decimal , 指明文件的小数点</translation>
</message>
<message>
<source>Gives a space vectors for a corpus's frequent phrases, from the words around them.</source>
<translation>根据周围的词，为语料库中的高频短语生成向量并加入空间。</translation>
</message>
<message>
<source>GloVe 6B</source>
<translation>GloVe 6B</translation>
</message>
<message>
<source>GloVe text</source>
<translation>GloVe 文本</translation>
</message>
<message>
<source>GloVe's best, by 3CosAdd</source>
<translation>GloVe 的最好成绩，使用 3CosAdd</translation>
</message>
<message>
<source>GloVe, 100 dimensions</source>
<translation>GloVe，100 维</translation>
</message>
<message>
<source>GloVe, 300 dimensions</source>
<translation>GloVe，300 维</translation>
</message>
<message>
<source>Gold Chinese trees in five domains, in the Chinese Treebank's style, by Yang and others.</source>
<translation>五个领域的中文金标准句法树，采用中文树库（CTB）规范，作者 Yang 等。</translation>
</message>
<message>
<source>Gold trees of dialogue, forums, law, literature and reviews, by Yang and others.</source>
<translation>对话、论坛、法律、文学和评论的金标准句法树，作者 Yang 等。</translation>
</message>
<message>
<source>Good apart from bad</source>
<translation>分清好与坏</translation>
</message>
<message>
<source>Google analogies</source>
<translation>Google 类比题</translation>
</message>
<message>
<source>Grammar</source>
<translation>文法</translation>
</message>
<message>
<source>Grammar weight</source>
<translation>文法权重</translation>
</message>
<message>
<source>Hard to beat in a dense space, and blind to word order.</source>
<translation>稠密空间中的强基线，不分词序。</translation>
</message>
<message>
<source>Hashimoto et al. 2014</source>
<translation>Hashimoto et al. 2014</translation>
</message>
<message>
<source>He eats spaghetti with a fork.</source>
<translation>He eats spaghetti with a fork.</translation>
</message>
<message>
<source>Head</source>
<translation>中心词</translation>
</message>
<message>
<source>Held-out perplexity (lower is better)</source>
<translation>留出集困惑度（越低越好）</translation>
</message>
<message>
<source>Hidden</source>
<translation>隐藏单元数</translation>
</message>
<message>
<source>Highest: {}, {:n}.</source>
<translation>最高的是“{0}”：{1}。</translation>
</message>
<message>
<source>Hill et al. 2015</source>
<translation>Hill et al. 2015</translation>
</message>
<message>
<source>How closely words may be packed.</source>
<translation>词与词可以挤得多近。</translation>
</message>
<message>
<source>How far the right tree must lead, for each wrong node.</source>
<translation>每错一个节点，正确的树须领先多少分。</translation>
</message>
<message>
<source>How far to stretch; 1 changes nothing.</source>
<translation>拉伸的倍数；1 表示不变。</translation>
</message>
<message>
<source>How firmly words are held in their old places.</source>
<translation>把词固定在原位的力度。</translation>
</message>
<message>
<source>How hard a word's old neighbours hold it.</source>
<translation>原有近邻拉住一个词的力度。</translation>
</message>
<message>
<source>How hard antonyms are pushed apart.</source>
<translation>把反义词推开的力度。</translation>
</message>
<message>
<source>How hard synonyms are pulled together.</source>
<translation>把同义词拉近的力度。</translation>
</message>
<message>
<source>How many arcs away a word's context reaches.</source>
<translation>词的上下文最远相隔多少条弧。</translation>
</message>
<message>
<source>How many bootstrap samples give an interval; 0 for none.</source>
<translation>用多少个自助法样本估计区间；0 表示不估计。</translation>
</message>
<message>
<source>How many cores to use. With 1, a seed always gives the same space.</source>
<translation>使用多少个核心。为 1 时，同一种子总是得到同一空间。</translation>
</message>
<message>
<source>How many neighbours of the first word to consider.</source>
<translation>考虑第一个词的多少个近邻。</translation>
</message>
<message>
<source>How many numbers a word's vector has.</source>
<translation>词向量包含多少个数。</translation>
</message>
<message>
<source>How many numbers a word's vector has. Auto is at most 256.</source>
<translation>词向量包含多少个数。auto 最多为 256。</translation>
</message>
<message>
<source>How many of the most frequent words are counted as contexts. Each is a dimension.</source>
<translation>把最高频的多少个词用作上下文。每个词是一维。</translation>
</message>
<message>
<source>How many of the most frequent words may ask or answer an analogy.</source>
<translation>类比题的题目和答案限于最高频的多少个词。</translation>
</message>
<message>
<source>How many of the most frequent words shape the map.</source>
<translation>由最高频的多少个词决定图的形状。</translation>
</message>
<message>
<source>How many of the strongest principal components to remove as well.</source>
<translation>另外去掉多少个最强的主成分。</translation>
</message>
<message>
<source>How many of the very commonest words are not contexts.</source>
<translation>最常见的多少个词不用作上下文。</translation>
</message>
<message>
<source>How many of the very commonest words are not contexts. Auto is 100, or fewer in a small vocabulary.</source>
<translation>最常见的多少个词不用作上下文。auto 为 100，词表较小时更少。</translation>
</message>
<message>
<source>How many of those to add: the nearest to the second word.</source>
<translation>从中加入多少个：取最接近第二个词的。</translation>
</message>
<message>
<source>How many old neighbours hold each word.</source>
<translation>每个词由多少个原有近邻拉住。</translation>
</message>
<message>
<source>How many passes over the matrix refine its factors.</source>
<translation>遍历矩阵多少次来改进分解结果。</translation>
</message>
<message>
<source>How many previous words predict the next.</source>
<translation>用前面多少个词预测下一个词。</translation>
</message>
<message>
<source>How many products the tensor is made of.</source>
<translation>张量由多少个乘积项构成。</translation>
</message>
<message>
<source>How many random words each true one is told apart from.</source>
<translation>每个真实的词要与多少个随机词区分。</translation>
</message>
<message>
<source>How many steps of optimisation to take.</source>
<translation>优化的步数。</translation>
</message>
<message>
<source>How many times to go through the data. Auto gives a small corpus more.</source>
<translation>遍历数据的次数。auto 对小语料库会多训练几轮。</translation>
</message>
<message>
<source>How many times to go through the lexicon.</source>
<translation>遍历词典的次数。</translation>
</message>
<message>
<source>How many transformations of the two words.</source>
<translation>对两个词做多少种变换。</translation>
</message>
<message>
<source>How many units the hidden layer has.</source>
<translation>隐藏层的单元数。</translation>
</message>
<message>
<source>How many words on either side are a word's context.</source>
<translation>每侧多少个词算作上下文。</translation>
</message>
<message>
<source>How much likelier each context is near a word than elsewhere. Multiplication works well here.</source>
<translation>每个上下文出现在某词附近的概率是别处的多少倍。乘法在这里效果很好。</translation>
</message>
<message>
<source>How much the first space counts beside each other.</source>
<translation>第一个空间相对于其他每个空间的权重。</translation>
</message>
<message>
<source>How often a phrase must occur to get a vector. Auto is 15, or as few as 5 in a small corpus.</source>
<translation>短语至少出现多少次才有向量。auto 为 15，语料库较小时可低至 5。</translation>
</message>
<message>
<source>How often a sense must occur to be kept.</source>
<translation>义项至少出现多少次才予以保留。</translation>
</message>
<message>
<source>How readily the stick-breaking prior opens a sense.</source>
<translation>折棍先验开启新义项的难易程度。</translation>
</message>
<message>
<source>How small the classifier's weights are kept. More makes words move further.</source>
<translation>对分类器权重的约束。越大，词移动得越远。</translation>
</message>
<message>
<source>How tokens' vectors become one. Auto follows the model's files.</source>
<translation>如何把各词元的向量合为一个。auto 依照模型文件。</translation>
</message>
<message>
<source>How words that occur everywhere are played down.</source>
<translation>如何降低随处可见的词的权重。</translation>
</message>
<message>
<source>Hugging Face has no model {}, or refuses access to it. Check the spelling. For a private or gated model, sign in with `hf auth login`.</source>
<translation>Hugging Face 上没有模型 {0}，或拒绝访问。请检查拼写。私有或受限模型须先用 `hf auth login` 登录。</translation>
</message>
<message>
<source>I saw the man with the telescope.</source>
<translation>I saw the man with the telescope.</translation>
</message>
<message>
<source>Identity</source>
<translation>Identity</translation>
</message>
<message>
<source>If its words look wrong, set another encoding, such as utf-8.</source>
<translation>如果文字显示有误，请改用其他编码，例如 utf-8。</translation>
</message>
<message>
<source>If so, say it with --header.</source>
<translation>如果是，请用 --header 指明。</translation>
</message>
<message>
<source>If-Range</source>
<translation>If-Range</translation>
</message>
<message>
<source>Ignores the other word: the baseline that composing must beat.</source>
<translation>只取中心词，是组合方法的基线。</translation>
</message>
<message>
<source>In a space not distilled from this encoder, add what the encoder misses of the words' vectors.</source>
<translation>若空间并非由此编码器蒸馏而来，则补上词向量中编码器未能表达的部分。</translation>
</message>
<message>
<source>In the mean, a word weighs as its count to this power. With 0, or no counts, all weigh the same.</source>
<translation>求均值时，每个词的权重是其词频的这个次幂。取 0 或没有词频时，各词权重相同。</translation>
</message>
<message>
<source>Indexing for quick search</source>
<translation>正在建立快速搜索的索引</translation>
</message>
<message>
<source>Is it a space of another language?</source>
<translation>它是不是另一种语言的空间？</translation>
</message>
<message>
<source>It comes whole.</source>
<translation>它只能整体下载。</translation>
</message>
<message>
<source>It is kept as {}</source>
<translation>已另存为 {0}</translation>
</message>
<message>
<source>It lacks {}</source>
<translation>它缺少 {0}</translation>
</message>
<message>
<source>It leads {} by {:n}.</source>
<translation>比“{0}”高 {1}。</translation>
</message>
<message>
<source>It may be cut short.</source>
<translation>文件可能不完整。</translation>
</message>
<message>
<source>It ties with {}.</source>
<translation>与“{0}”持平。</translation>
</message>
<message>
<source>Its columns are {}. Choose one with --column {}=NAME.</source>
<translation>它的列有 {0}。请用 --column {1}=NAME 指定一列。</translation>
</message>
<message>
<source>Its first pair is {}.</source>
<translation>它的第一对是{0!t}。</translation>
</message>
<message>
<source>Its lead of {:n} over {} is clear ({} to {}).</source>
<translation>比“{1}”高 {0}，差异显著（{2} 至 {3}）。</translation>
</message>
<message>
<source>Its lead of {:n} over {} may be chance ({} to {}).</source>
<translation>比“{1}”高 {0}，但可能出于偶然（{2} 至 {3}）。</translation>
</message>
<message>
<source>Join passes</source>
<translation>合词轮数</translation>
</message>
<message>
<source>Join spaces</source>
<translation>合并空间</translation>
</message>
<message>
<source>Join threshold</source>
<translation>合词阈值</translation>
</message>
<message>
<source>Join words that go together into one, such as new_york. Each further pass finds longer phrases.</source>
<translation>把经常连用的词连成一个，例如 new_york。每多一轮，可找到更长的短语。</translation>
</message>
<message>
<source>Join “eat” to “fork” in “eat with a fork”, by an arc that is named after “with”.</source>
<translation>在“eat with a fork”中，用以“with”命名的弧直接连接“eat”和“fork”。</translation>
</message>
<message>
<source>Joining needs dense vectors, and one of these is a sparse count space.</source>
<translation>合并需要稠密向量，而其中有一个是稀疏的计数空间。</translation>
</message>
<message>
<source>Joining these spaces</source>
<translation>合并这些空间</translation>
</message>
<message>
<source>K</source>
<translation>K</translation>
</message>
<message>
<source>Keep</source>
<translation>保留</translation>
</message>
<message>
<source>Keep at least one corrected tree first.</source>
<translation>请先保留至少一棵改正过的树。</translation>
</message>
<message>
<source>Keep only contexts more frequent than chance by this log-likelihood ratio (G²). 0 keeps all.</source>
<translation>只保留对数似然比（G²）达到此值、高于随机水平的上下文。0 表示全部保留。</translation>
</message>
<message>
<source>Keep only this many of the most frequent words. Auto keeps all.</source>
<translation>只保留最高频的这么多个词。auto 保留全部。</translation>
</message>
<message>
<source>Keeping {} runs</source>
<translation>保留 {0} 次训练的结果</translation>
</message>
<message>
<source>Keeps close neighbours together. The sizes of clusters and the gaps between them mean little.</source>
<translation>让近邻保持相邻。簇的大小和簇间的距离没有多少意义。</translation>
</message>
<message>
<source>Keeps the contexts that both words share. Needs a count space.</source>
<translation>保留共有的上下文，需计数空间。</translation>
</message>
<message>
<source>Kept only the first vector of {}: {}.</source>
<translation>{0!t}只保留了第一个向量：{1}。</translation>
</message>
<message>
<source>Kintsch</source>
<translation>Kintsch</translation>
</message>
<message>
<source>L-BFGS needs many more passes.</source>
<translation>L-BFGS 需要多得多的轮数。</translation>
</message>
<message>
<source>L2</source>
<translation>L2</translation>
</message>
<message>
<source>LSA compares documents, and this text is one. {}</source>
<translation>LSA 比较的是文档，而此文本只有一篇。{0!t}</translation>
</message>
<message>
<source>Label</source>
<translation>标签</translation>
</message>
<message>
<source>Label column</source>
<translation>标签列</translation>
</message>
<message>
<source>Labels above this number are positive, and those below it negative. Auto is a usual scale's middle.</source>
<translation>高于此数的标签为积极，低于的为消极。auto 取常见量表的中点。</translation>
</message>
<message>
<source>Labels above {:n} were taken as positive, and those below it as negative.</source>
<translation>高于 {0} 的标签视为积极，低于的视为消极。</translation>
</message>
<message>
<source>Labels without gates of their own: {}.</source>
<translation>没有专属门控的标签：{0}。</translation>
</message>
<message>
<source>Lambda</source>
<translation>λ</translation>
</message>
<message>
<source>Last-Modified</source>
<translation>Last-Modified</translation>
</message>
<message>
<source>Latent semantic analysis</source>
<translation>潜在语义分析</translation>
</message>
<message>
<source>Layers</source>
<translation>层数</translation>
</message>
<message>
<source>Learning rate</source>
<translation>学习率</translation>
</message>
<message>
<source>Learning sentiment needs both positive and negative texts, and these lack one.</source>
<translation>学习情感需要积极和消极两类文本，而这里缺少一类。</translation>
</message>
<message>
<source>Learns to predict each word from the mean of the words around it. Quicker than skip-gram.</source>
<translation>学习用周围各词的均值预测中间的词。比 Skip-gram 快。</translation>
</message>
<message>
<source>Learns to predict the words around each word. The usual first choice, and good with rare words.</source>
<translation>学习预测每个词周围的词。对罕见词效果好，不确定用哪种方法时可先选它。</translation>
</message>
<message>
<source>Learns what to take from a word's synonyms, antonyms, hypernyms and hyponyms, all at once.</source>
<translation>同时学习从一个词的同义词、反义词、上位词和下位词中各取什么。</translation>
</message>
<message>
<source>Leave out words that occur less often. Auto is 5, or less for a tiny corpus.</source>
<translation>略去出现次数更少的词。auto 为 5，语料库很小时更低。</translation>
</message>
<message>
<source>Left</source>
<translation>左侧</translation>
</message>
<message>
<source>Left out the subwords, which this old gensim hashed in a way of its own.</source>
<translation>已略去子词，因为这个旧版 gensim 使用了自己的散列方式。</translation>
</message>
<message>
<source>Left out the totals or remarks from line {} on.</source>
<translation>已略去从第 {0} 行起的合计或备注。</translation>
</message>
<message>
<source>Left out {:n} document{} with no {} in these groups.</source>
<translation>已略去 {0} 篇{1:.0} {2} 不属于这些组的文档。</translation>
</message>
<message>
<source>Left out {:n} of the trees for having more than {} words.</source>
<translation>已略去 {0} 棵超过 {1} 词的树。</translation>
</message>
<message>
<source>Left out {:n} without a rating, first on line {}.</source>
<translation>已略去 {0} 个没有评分的行，第一处在第 {1} 行。</translation>
</message>
<message>
<source>Left out {} above the analogies, first on line {}.</source>
<translation>已略去类比题上方的 {0} 行，第一处在第 {1} 行。</translation>
</message>
<message>
<source>Left out {} above the ratings, first on line {}.</source>
<translation>已略去评分上方的 {0} 行，第一处在第 {1} 行。</translation>
</message>
<message>
<source>Left out {} of totals: {}.</source>
<translation>已略去 {0!t}合计：{1}。</translation>
</message>
<message>
<source>Left out {} with no word.</source>
<translation>已略去没有词的 {0!t}。</translation>
</message>
<message>
<source>Left out, since they are not plain text: {}.</source>
<translation>以下文件不是纯文本，已略去：{0}。</translation>
</message>
<message>
<source>Length of a node's vector.</source>
<translation>节点向量的长度。</translation>
</message>
<message>
<source>Let a node's score see the words on either side.</source>
<translation>让节点的得分参考两侧的词。</translation>
</message>
<message>
<source>Lexical function</source>
<translation>词汇函数</translation>
</message>
<message>
<source>Likely to be right</source>
<translation>正确的概率</translation>
</message>
<message>
<source>Likeness</source>
<translation>相似度</translation>
</message>
<message>
<source>Line {}: {}</source>
<translation>第 {0} 行：{1!t}</translation>
</message>
<message>
<source>Listing the best trees, fold {} of {}</source>
<translation>正在列出最优的树，第 {0}/{1} 折</translation>
</message>
<message>
<source>Listing the dev sentences' best trees</source>
<translation>正在列出开发集句子的最优树</translation>
</message>
<message>
<source>Literalness compares a compound's own vector with its words'. Get observed phrases from a corpus.</source>
<translation>字面程度要比较复合词自身的向量与其组成词的向量。请从语料库中获取观测短语。</translation>
</message>
<message>
<source>Loading the encoder</source>
<translation>正在加载编码器</translation>
</message>
<message>
<source>Looking up the questions</source>
<translation>正在查找题目中的词</translation>
</message>
<message>
<source>Looking up {}</source>
<translation>正在查找 {0}</translation>
</message>
<message>
<source>Lower dimensions, or raise min_count.</source>
<translation>请减少维数，或提高“最低词频”。</translation>
</message>
<message>
<source>Lower dimensions, or raise sense_count.</source>
<translation>请减少维数，或提高“义项最低频次”。</translation>
</message>
<message>
<source>Lower max_words.</source>
<translation>请减小“词数上限”。</translation>
</message>
<message>
<source>Lower phrases or dimensions.</source>
<translation>请减少短语数或维数。</translation>
</message>
<message>
<source>Lowercase</source>
<translation>转为小写</translation>
</message>
<message>
<source>M</source>
<translation>M</translation>
</message>
<message>
<source>MCTB Chinese</source>
<translation>MCTB 中文</translation>
</message>
<message>
<source>MCTB English</source>
<translation>MCTB 英语</translation>
</message>
<message>
<source>MIT</source>
<translation>MIT</translation>
</message>
<message>
<source>Made by Try it</source>
<translation>由“试一试”生成</translation>
</message>
<message>
<source>Mapped into this space, of which it explains {:n}.</source>
<translation>已映射到此空间，可解释其中的 {0}。</translation>
</message>
<message>
<source>Margin</source>
<translation>间隔</translation>
</message>
<message>
<source>Match</source>
<translation>匹配项</translation>
</message>
<message>
<source>Matches are counted by words or by rule, not by “{}”.</source>
<translation>匹配项可按 words 或 rule 统计，不能按“{0}”。</translation>
</message>
<message>
<source>Matching the words</source>
<translation>正在匹配词</translation>
</message>
<message>
<source>Max words</source>
<translation>词数上限</translation>
</message>
<message>
<source>Mc</source>
<translation>Mc</translation>
</message>
<message>
<source>Measure</source>
<translation>指标</translation>
</message>
<message>
<source>Measuring how sure the parser can be</source>
<translation>正在校准分析器的置信度</translation>
</message>
<message>
<source>Merge the best neighbours, or keep the best subtrees of every span.</source>
<translation>合并最佳的相邻节点，或为每个跨度保留最佳的若干子树。</translation>
</message>
<message>
<source>Merges spaces into one that knows what each of them knows.</source>
<translation>把多个空间合为一个，兼有各自的知识。</translation>
</message>
<message>
<source>Merges that see the words on either side, against merges that do not.</source>
<translation>合并时参考两侧的词，对比不参考。</translation>
</message>
<message>
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<source>Min count</source>
<translation>最低词频</translation>
</message>
<message>
<source>Min distance</source>
<translation>最小距离</translation>
</message>
<message>
<source>Mitchell &amp; Lapata 2010</source>
<translation>Mitchell &amp; Lapata 2010</translation>
</message>
<message>
<source>Mn</source>
<translation>Mn</translation>
</message>
<message>
<source>Most words differ, so the groups differ throughout, in topic or style. Go by the effect.</source>
<translation>多数词都有差异，说明各组在主题或风格上整体不同。请以效应量为准。</translation>
</message>
<message>
<source>Moves a space's words as little as it can, so that a text's summed vectors show its label.</source>
<translation>尽量少地移动空间中的词，使文本的向量之和能体现其标签。</translation>
</message>
<message>
<source>Moves each word of a space towards its synonyms.</source>
<translation>把空间中的每个词移向它的同义词。</translation>
</message>
<message>
<source>Moving the words</source>
<translation>正在移动词</translation>
</message>
<message>
<source>Mu</source>
<translation>μ</translation>
</message>
<message>
<source>Multi-sense</source>
<translation>多义项</translation>
</message>
<message>
<source>Multiplicative</source>
<translation>乘法</translation>
</message>
<message>
<source>Multiplicative, in a count space</source>
<translation>乘法，在计数空间中</translation>
</message>
<message>
<source>Multiplying vectors</source>
<translation>向量相乘</translation>
</message>
<message>
<source>Name a corpus: a text file, a table or a folder.</source>
<translation>请指定语料库：文本文件、表格或文件夹。</translation>
</message>
<message>
<source>Negatives</source>
<translation>负样本数</translation>
</message>
<message>
<source>Neighbours</source>
<translation>近邻数</translation>
</message>
<message>
<source>Neighbours in the parse, against neighbours in the line.</source>
<translation>依存树中的相邻词，对比句中的相邻词。</translation>
</message>
<message>
<source>Neighbours in the parse, against neighbours in the line. Gates shows which arcs it listens to.</source>
<translation>依存树中的相邻词，对比句中的相邻词。“门控”显示它听取了哪些弧。</translation>
</message>
<message>
<source>Neural language model</source>
<translation>神经语言模型</translation>
</message>
<message>
<source>Neutral</source>
<translation>中性值</translation>
</message>
<message>
<source>No</source>
<translation>No</translation>
</message>
<message>
<source>No Chinese font is installed, so Chinese shows as boxes. Install Noto Sans CJK SC, and start Phrasescope again. On Debian or Ubuntu: sudo apt install fonts-noto-cjk</source>
<translation>No Chinese font is installed, so Chinese shows as boxes. Install Noto Sans CJK SC, and start Phrasescope again. On Debian or Ubuntu: sudo apt install fonts-noto-cjk</translation>
</message>
<message>
<source>No column seems to be the {}. Choose one, or change “Read as”.</source>
<translation>似乎没有哪一列是“{0!t}”。请选择一列，或更改“读取为”。</translation>
</message>
<message>
<source>No context occurs {:n} times. Lower min_count, or add text.</source>
<translation>没有上下文出现 {0} 次。请降低“最低词频”，或增加文本。</translation>
</message>
<message>
<source>No dev trees were given, so one training tree in {} is held out to judge the passes.</source>
<translation>未提供开发集，因此每 {0} 棵训练树中留出一棵来评判各轮。</translation>
</message>
<message>
<source>No label or word is {}. Case matters.</source>
<translation>没有标签或词是 {0}。注意区分大小写。</translation>
</message>
<message>
<source>No observed phrase starts with “{}”, so the shared matrix stands in for its own.</source>
<translation>没有以“{0}”开头的观测短语，因此用共享矩阵代替它自己的矩阵。</translation>
</message>
<message>
<source>No operator is involved in {}. Choose a data set of phrases.</source>
<translation>{0!t}不涉及算子。请选择短语数据集。</translation>
</message>
<message>
<source>No other folder had room for it.</source>
<translation>其他文件夹也没有足够的空间。</translation>
</message>
<message>
<source>No phrase could be composed. {}</source>
<translation>没有能够组合的短语。{0!t}</translation>
</message>
<message>
<source>No phrase of this space's words is frequent enough in the corpus. Add text, or lower phrase_min_count.</source>
<translation>由此空间的词构成的短语在语料库中都不够常见。请增加文本，或降低“短语最低词频”。</translation>
</message>
<message>
<source>No translation was found. Give {}, or set parallel to false.</source>
<translation>没有找到译文。请提供{0!t}，或把“平行文本”设为 false。</translation>
</message>
<message>
<source>No tree can meet all of these conditions. Remove one.</source>
<translation>没有一棵树能满足所有条件。请去掉一个。</translation>
</message>
<message>
<source>No tree can meet all of these conditions: two contradict each other.</source>
<translation>没有一棵树能满足所有条件：其中两个相互矛盾。</translation>
</message>
<message>
<source>No word has a context. This method needs running text, not one word a line.</source>
<translation>没有任何词有上下文。此方法需要连续的文本，而不是每行一词。</translation>
</message>
<message>
<source>No word in this space fits “{}”. * stands for any letters, and ? for one.</source>
<translation>此空间中没有词符合“{0}”。* 代表任意多个字符，? 代表一个。</translation>
</message>
<message>
<source>No word occurs {:n} times, so none has two senses. Lower sense_count.</source>
<translation>没有词出现 {0} 次，因此都没有两个义项。请降低“义项最低频次”。</translation>
</message>
<message>
<source>No word occurs {:n} times: the commonest, “{}”, has a count of {:n}. Lower min_count, or add text.</source>
<translation>没有词出现 {0} 次：最常见的“{1}”只出现 {2} 次。请降低“最低词频”，或增加文本。</translation>
</message>
<message>
<source>No word resembles another, so even plain counts do more.</source>
<translation>词与词毫不相似，因此连原始计数都更好。</translation>
</message>
<message>
<source>Noise in the context network.</source>
<translation>上下文网络中的噪声。</translation>
</message>
<message>
<source>None</source>
<translation>0</translation>
</message>
<message>
<source>None of the files is plain text: {}.</source>
<translation>这些文件都不是纯文本：{0}。</translation>
</message>
<message>
<source>None stated; see the publisher's page</source>
<translation>未声明；请见发布者的页面</translation>
</message>
<message>
<source>Normalize</source>
<translation>Normalize</translation>
</message>
<message>
<source>Not in this space: {}</source>
<translation>不在此空间中：{0}</translation>
</message>
<message>
<source>Not used by {}: {}.</source>
<translation>{0} 未使用：{1}。</translation>
</message>
<message>
<source>Nothing is left: every value of the result is zero.</source>
<translation>结果的每个值都是零，没有留下任何信息。</translation>
</message>
<message>
<source>NumPy matrix</source>
<translation>NumPy 矩阵</translation>
</message>
<message>
<source>Objective</source>
<translation>训练目标</translation>
</message>
<message>
<source>Observed</source>
<translation>观测</translation>
</message>
<message>
<source>Old men and women waited outside the station.</source>
<translation>Old men and women waited outside the station.</translation>
</message>
<message>
<source>One layer of a neural network, as in the parser.</source>
<translation>单层神经网络，与句法分析器中的相同。</translation>
</message>
<message>
<source>One matrix composes every pair of neighbours, and scores the merge.</source>
<translation>用同一个矩阵组合每一对相邻节点，并为合并打分。</translation>
</message>
<message>
<source>One-hot</source>
<translation>独热</translation>
</message>
<message>
<source>Only a .space file also keeps: {}.</source>
<translation>只有 .space 文件还会保留：{0!t}。</translation>
</message>
<message>
<source>Only a method that learns from plain text alone can be resampled, and {} does not.</source>
<translation>只有仅从纯文本学习的方法才能重抽样，{0} 不是。</translation>
</message>
<message>
<source>Only a space's first {:n} stored words count, and none is made on demand: to add the expected word would give the answer away.</source>
<translation>只计空间中已存的前 {0} 个词，不临时生成词向量：加入预期的词就等于泄露答案。</translation>
</message>
<message>
<source>Only the first {:n} words were asked for</source>
<translation>按要求只读取了前 {0} 个词</translation>
</message>
<message>
<source>Only the first {} were asked for.</source>
<translation>按要求只读取了前 {0!t}。</translation>
</message>
<message>
<source>Open its .vec file instead.</source>
<translation>请改为打开它的 .vec 文件。</translation>
</message>
<message>
<source>Opening the corpus</source>
<translation>正在打开语料库</translation>
</message>
<message>
<source>Optimiser</source>
<translation>优化器</translation>
</message>
<message>
<source>PDDL</source>
<translation>PDDL</translation>
</message>
<message>
<source>PDDL 1.0</source>
<translation>PDDL 1.0</translation>
</message>
<message>
<source>PPMI with SVD</source>
<translation>PPMI 加 SVD</translation>
</message>
<message>
<source>Pairs with a lower count than this weigh less.</source>
<translation>计数低于此值的词对权重较小。</translation>
</message>
<message>
<source>Parallel</source>
<translation>平行文本</translation>
</message>
<message>
<source>Parsing</source>
<translation>正在分析</translation>
</message>
<message>
<source>Parsing before and after</source>
<translation>正在分析示教前后的结果</translation>
</message>
<message>
<source>Parts of speech</source>
<translation>词性</translation>
</message>
<message>
<source>Passages are sorted by text, left or right, not “{}”.</source>
<translation>原文可按 text、left 或 right 排序，不能按“{0}”。</translation>
</message>
<message>
<source>Passes of the context network. Auto: 20, and fewer on a large treebank.</source>
<translation>上下文网络的训练轮数。auto 为 20，树库较大时更少。</translation>
</message>
<message>
<source>Passes of the recursive network.</source>
<translation>递归网络的训练轮数。</translation>
</message>
<message>
<source>Passes of the small parser that brackets raw text.</source>
<translation>为原始文本划分结构的小型分析器的训练轮数。</translation>
</message>
<message>
<source>Passes over the observed phrases.</source>
<translation>遍历观测短语的次数。</translation>
</message>
<message>
<source>Passes over the treebank, or steps of L-BFGS.</source>
<translation>遍历树库的次数，或 L-BFGS 的步数。</translation>
</message>
<message>
<source>Paste some text first.</source>
<translation>请先粘贴文本。</translation>
</message>
<message>
<source>Pasted text</source>
<translation>Pasted text</translation>
</message>
<message>
<source>Pearson r</source>
<translation>Pearson r</translation>
</message>
<message>
<source>Penn Treebank sample</source>
<translation>宾州树库样本</translation>
</message>
<message>
<source>Penn Treebank sample, held out</source>
<translation>宾州树库样本，留出部分</translation>
</message>
<message>
<source>Pennington et al. 2014</source>
<translation>Pennington et al. 2014</translation>
</message>
<message>
<source>People</source>
<translation>人工</translation>
</message>
<message>
<source>Perplexity</source>
<translation>困惑度</translation>
</message>
<message>
<source>Phrase</source>
<translation>短语</translation>
</message>
<message>
<source>Phrase min count</source>
<translation>短语最低词频</translation>
</message>
<message>
<source>Phrases</source>
<translation>短语数</translation>
</message>
<message>
<source>Phrases can be added to a dense space of up to {:n} dimensions. A count space gets its own when it is trained with phrases above 0.</source>
<translation>只能向不超过 {0} 维的稠密空间添加短语。计数空间在训练时把“短语”设为大于 0，即可得到自己的短语。</translation>
</message>
<message>
<source>Phrases made by multiplication, in a space whose dimensions are contexts and in a dense one.</source>
<translation>用乘法组合短语：以上下文为维度的空间，对比稠密空间。</translation>
</message>
<message>
<source>Phrasescope</source>
<translation>Phrasescope</translation>
</message>
<message>
<source>Phrasescope space</source>
<translation>Phrasescope 空间</translation>
</message>
<message>
<source>Phrasescope {}</source>
<translation>Phrasescope {0}</translation>
</message>
<message>
<source>Phrasescope/{} (desktop app for word vectors; one download at its user's request)</source>
<translation>Phrasescope/{0} (desktop app for word vectors; one download at its user's request)</translation>
</message>
<message>
<source>Placing phrases</source>
<translation>正在放置短语</translation>
</message>
<message>
<source>Placing the other words</source>
<translation>正在放置其余的词</translation>
</message>
<message>
<source>Placing words</source>
<translation>正在放置词</translation>
</message>
<message>
<source>Plain counts of neighbours, against knowing nothing.</source>
<translation>相邻词的原始计数，对比不含任何信息的向量。</translation>
</message>
<message>
<source>Plain counts of the words to the left and to the right, with nearer ones counting for more.</source>
<translation>直接统计左右两侧的词，越近的权重越大。</translation>
</message>
<message>
<source>Pooling</source>
<translation>池化</translation>
</message>
<message>
<source>Positive pointwise mutual information with each context: a sparse space that can be read.</source>
<translation>与每个上下文的正点互信息：可以直接解读的稀疏空间。</translation>
</message>
<message>
<source>Power</source>
<translation>幂次</translation>
</message>
<message>
<source>Predicting a word from its context, against counting contexts.</source>
<translation>由上下文预测词，对比统计上下文。</translation>
</message>
<message>
<source>Predicting contexts, against counting them.</source>
<translation>一种方法预测上下文，另一种统计上下文。</translation>
</message>
<message>
<source>Predicting from several words, against predicting from the last alone.</source>
<translation>用前面几个词预测，对比只用最后一个词。</translation>
</message>
<message>
<source>Predicts a word from its neighbours in its parse, through a matrix and a gate for each label.</source>
<translation>根据依存树中的相邻词预测一个词，每种标签各有一个矩阵和门控。</translation>
</message>
<message>
<source>Preparing the lesson</source>
<translation>正在准备示教</translation>
</message>
<message>
<source>Preparing the model</source>
<translation>正在准备模型</translation>
</message>
<message>
<source>Preparing the trees</source>
<translation>正在准备句法树</translation>
</message>
<message>
<source>Preserve</source>
<translation>保持</translation>
</message>
<message>
<source>Princeton WordNet 3.0 licence (keep the notice)</source>
<translation>普林斯顿 WordNet 3.0 许可（须保留声明）</translation>
</message>
<message>
<source>Princeton's database of English synonyms, antonyms and hypernyms.</source>
<translation>普林斯顿大学的英语同义词、反义词和上位词数据库。</translation>
</message>
<message>
<source>Probabilistic grammar</source>
<translation>概率文法</translation>
</message>
<message>
<source>Probability ratio</source>
<translation>概率比</translation>
</message>
<message>
<source>Progress</source>
<translation>Progress</translation>
</message>
<message>
<source>Projecting</source>
<translation>正在投影</translation>
</message>
<message>
<source>Prompt</source>
<translation>提示词</translation>
</message>
<message>
<source>Pull</source>
<translation>拉力</translation>
</message>
<message>
<source>Pulls the weights towards zero.</source>
<translation>把权重拉向零。</translation>
</message>
<message>
<source>Pushes antonyms apart and pulls synonyms together, while each word keeps its old neighbours.</source>
<translation>推开反义词、拉近同义词，同时让每个词保持原有的近邻。</translation>
</message>
<message>
<source>Put the smallest first.</source>
<translation>请把最小的放在最前面。</translation>
</message>
<message>
<source>Quadratic</source>
<translation>二次型</translation>
</message>
<message>
<source>Quantised</source>
<translation>量化</translation>
</message>
<message>
<source>Quoting passages</source>
<translation>正在摘引原文</translation>
</message>
<message>
<source>Raise min_count, or lower window.</source>
<translation>请提高“最低词频”，或缩小“窗口”。</translation>
</message>
<message>
<source>Raise min_count, or use less text.</source>
<translation>请提高“最低词频”，或减少文本。</translation>
</message>
<message>
<source>Raise min_count.</source>
<translation>请提高“最低词频”。</translation>
</message>
<message>
<source>Range</source>
<translation>Range</translation>
</message>
<message>
<source>Rank</source>
<translation>秩</translation>
</message>
<message>
<source>Ranking held-out phrases</source>
<translation>正在为留出的短语排名</translation>
</message>
<message>
<source>Re-embed for sentiment</source>
<translation>情感重嵌入</translation>
</message>
<message>
<source>Re-embedding</source>
<translation>正在重嵌入</translation>
</message>
<message>
<source>Read as any rare word: {}.</source>
<translation>按罕见词处理：{0}。</translation>
</message>
<message>
<source>Read only the first words of the file (--limit N).</source>
<translation>请只读取文件开头的一部分词（--limit N）。</translation>
</message>
<message>
<source>Read {} as holding {}: {}.</source>
<translation>已把 {0!t}读作含有 {1}：{2}。</translation>
</message>
<message>
<source>Reading the lexicons</source>
<translation>正在读取词典</translation>
</message>
<message>
<source>Reading the text</source>
<translation>正在读取文本</translation>
</message>
<message>
<source>Reading the trees</source>
<translation>正在读取句法树</translation>
</message>
<message>
<source>Reading {}</source>
<translation>正在读取 {0}</translation>
</message>
<message>
<source>Recursive</source>
<translation>递归</translation>
</message>
<message>
<source>Recursive network</source>
<translation>递归网络</translation>
</message>
<message>
<source>Reduce the vectors to this many by PCA. Auto keeps all.</source>
<translation>用 PCA 把向量降到此维数。auto 保留全部维度。</translation>
</message>
<message>
<source>Reducing the word vectors</source>
<translation>正在为词向量降维</translation>
</message>
<message>
<source>Related words</source>
<translation>相关的词</translation>
</message>
<message>
<source>Relation</source>
<translation>关系</translation>
</message>
<message>
<source>Remainder</source>
<translation>补足残差</translation>
</message>
<message>
<source>Repel</source>
<translation>排斥</translation>
</message>
<message>
<source>Resamples</source>
<translation>重抽样次数</translation>
</message>
<message>
<source>Resampling for intervals</source>
<translation>正在重抽样以估计区间</translation>
</message>
<message>
<source>Retraining alone may cause such differences. Only a test on the two corpora can tell which are real.</source>
<translation>仅仅重新训练也可能造成这样的差异。只有对两个语料库做检验，才能判断哪些是真实的。</translation>
</message>
<message>
<source>Retrofitting</source>
<translation>词典改装（Retrofitting）</translation>
</message>
<message>
<source>Right</source>
<translation>右侧</translation>
</message>
<message>
<source>Rules counted from the treebank, with no word vectors. The baseline.</source>
<translation>从树库中统计出的规则，不用词向量。用作基线。</translation>
</message>
<message>
<source>Running UMAP</source>
<translation>正在运行 UMAP</translation>
</message>
<message>
<source>Running t-SNE</source>
<translation>正在运行 t-SNE</translation>
</message>
<message>
<source>Say which with --header or --no-header.</source>
<translation>请用 --header 或 --no-header 指明。</translation>
</message>
<message>
<source>Scale every vector to length 1 afterwards.</source>
<translation>最后把每个向量缩放到长度 1。</translation>
</message>
<message>
<source>Score</source>
<translation>得分</translation>
</message>
<message>
<source>Score by 3cosadd or 3cosmul, not “{}”.</source>
<translation>计分方式应为 3cosadd 或 3cosmul，而不是“{0}”。</translation>
</message>
<message>
<source>Scoring both</source>
<translation>正在为二者计分</translation>
</message>
<message>
<source>Scoring held-out text</source>
<translation>正在为留出的文本计分</translation>
</message>
<message>
<source>Scoring the dev trees</source>
<translation>正在为开发集计分</translation>
</message>
<message>
<source>Search</source>
<translation>搜索</translation>
</message>
<message>
<source>Search among words, phrases or both, not “{}”.</source>
<translation>搜索范围应为 words、phrases 或 both，而不是“{0}”。</translation>
</message>
<message>
<source>Searching</source>
<translation>正在搜索</translation>
</message>
<message>
<source>See the model's card</source>
<translation>请见模型说明</translation>
</message>
<message>
<source>Seed</source>
<translation>随机种子</translation>
</message>
<message>
<source>Seeds the folds and the bootstrap samples.</source>
<translation>决定交叉验证的分折和自助法样本。</translation>
</message>
<message>
<source>Seeds the random projection.</source>
<translation>决定随机投影。</translation>
</message>
<message>
<source>Seeds the starting weights and the batches.</source>
<translation>决定初始权重和批次的划分。</translation>
</message>
<message>
<source>Segment</source>
<translation>中文分词</translation>
</message>
<message>
<source>Select a node with two or more words that this space has.</source>
<translation>请选择一个节点，其中至少有两个词在此空间中。</translation>
</message>
<message>
<source>Select fewer.</source>
<translation>请少选一些。</translation>
</message>
<message>
<source>Select two or more words of the sentence.</source>
<translation>请选择句中两个或更多的词。</translation>
</message>
<message>
<source>Select words of the sentence.</source>
<translation>请选择句中的词。</translation>
</message>
<message>
<source>Sense count</source>
<translation>义项最低频次</translation>
</message>
<message>
<source>Senses</source>
<translation>义项数</translation>
</message>
<message>
<source>Senses found with a French translation, against those found from English alone.</source>
<translation>借助法语译文找到的义项，对比只用英语找到的。</translation>
</message>
<message>
<source>Senses of a word</source>
<translation>一个词的义项</translation>
</message>
<message>
<source>Senses that are more alike than this become one. Raise it for finer senses.</source>
<translation>相似度高于此值的义项会合并。调高可得到更细的义项。</translation>
</message>
<message>
<source>Sentence</source>
<translation>句子</translation>
</message>
<message>
<source>Sentences from film reviews with a sentiment label on every node, by Socher and others.</source>
<translation>影评中的句子，每个节点都有情感标签，作者 Socher 等。</translation>
</message>
<message>
<source>Sentences left out for having over {} tokens: {:n}.</source>
<translation>因超过 {0} 个词元而略去的句子：{1}。</translation>
</message>
<message>
<source>Sentiment</source>
<translation>情感</translation>
</message>
<message>
<source>Sentiment composed node by node, against a classifier on the mean of the starter's word vectors.</source>
<translation>逐节点组合情感，对比基于入门空间词向量均值的分类器。</translation>
</message>
<message>
<source>Sentiment network</source>
<translation>情感网络</translation>
</message>
<message>
<source>Sentiment trees</source>
<translation>情感树</translation>
</message>
<message>
<source>Sentiment-specific ranking</source>
<translation>情感专用排序</translation>
</message>
<message>
<source>Sequence[Row]</source>
<translation>Sequence[Row]</translation>
</message>
<message>
<source>Set document to line</source>
<translation>请把“文档”设为 line</translation>
</message>
<message>
<source>Several learned transformations of both words, weighed into one.</source>
<translation>对两个词做多种学到的变换，再加权合为一个。</translation>
</message>
<message>
<source>Several threads can make runs differ. With threads=1 they are the same.</source>
<translation>多线程会使各次训练的结果不同。threads=1 时结果相同。</translation>
</message>
<message>
<source>Share of nearest words with the same part of speech</source>
<translation>最近邻中词性相同者的比例</translation>
</message>
<message>
<source>Share of phrases with a WordNet synonym among their ten nearest words</source>
<translation>十个最近的词中有 WordNet 同义词的短语所占比例</translation>
</message>
<message>
<source>Shared passages, against shared neighbours.</source>
<translation>共有的段落，对比共有的相邻词。</translation>
</message>
<message>
<source>Significance</source>
<translation>显著性</translation>
</message>
<message>
<source>SimLex asks for similarity, not association. WordNet lists some of its pairs.</source>
<translation>SimLex 考查的是相似度，而非联想。其中一些词对见于 WordNet。</translation>
</message>
<message>
<source>SimLex-999</source>
<translation>SimLex-999</translation>
</message>
<message>
<source>Similar words</source>
<translation>相似的词</translation>
</message>
<message>
<source>Simple English Wikipedia</source>
<translation>简明英语维基百科</translation>
</message>
<message>
<source>Simplify</source>
<translation>转为简体</translation>
</message>
<message>
<source>Skip</source>
<translation>跳过词数</translation>
</message>
<message>
<source>Skip-gram</source>
<translation>Skip-gram</translation>
</message>
<message>
<source>Skip-gram and an encoder</source>
<translation>Skip-gram 加编码器</translation>
</message>
<message>
<source>Skip-gram whose contexts are a word's neighbours in its parse, with label and direction.</source>
<translation>以依存树中的相邻词（带标签和方向）为上下文的 Skip-gram。</translation>
</message>
<message>
<source>Skip-gram, before and after labelled film reviews move its words.</source>
<translation>Skip-gram 空间在带标签的影评移动其中的词之前与之后。</translation>
</message>
<message>
<source>Skip-gram, trained on a billion tokens</source>
<translation>Skip-gram，在 10 亿词次上训练</translation>
</message>
<message>
<source>Skipped {} of text above the vectors.</source>
<translation>已跳过向量上方的 {0!t}文字。</translation>
</message>
<message>
<source>Skipping {:n} of {:n} words leaves no context. Lower skip.</source>
<translation>在 {1} 个词中跳过 {0} 个后没有剩余的上下文。请减小“跳过词数”。</translation>
</message>
<message>
<source>Smoothing</source>
<translation>平滑</translation>
</message>
<message>
<source>Something went wrong inside Phrasescope ({}).</source>
<translation>Phrasescope 内部出错（{0}）。</translation>
</message>
<message>
<source>Sorting the counts</source>
<translation>正在整理计数</translation>
</message>
<message>
<source>Space</source>
<translation>空间</translation>
</message>
<message>
<source>Spacy model</source>
<translation>spaCy 模型</translation>
</message>
<message>
<source>Sparse text</source>
<translation>稀疏文本</translation>
</message>
<message>
<source>Spatter</source>
<translation>飞溅码</translation>
</message>
<message>
<source>Spearman ρ</source>
<translation>Spearman ρ</translation>
</message>
<message>
<source>Split Chinese into words. Auto leaves text that is already spaced as it is.</source>
<translation>把中文切分为词。auto 不改动已用空格分好词的文本。</translation>
</message>
<message>
<source>Split it by {}.</source>
<translation>请按 {0} 分组。</translation>
</message>
<message>
<source>Split punctuation</source>
<translation>切分标点</translation>
</message>
<message>
<source>Split the sentence.</source>
<translation>请把句子拆开。</translation>
</message>
<message>
<source>Splitting the sentences</source>
<translation>正在分句</translation>
</message>
<message>
<source>Stanford Sentiment Treebank</source>
<translation>斯坦福情感树库</translation>
</message>
<message>
<source>Start from a smaller space.</source>
<translation>请从更小的空间开始。</translation>
</message>
<message>
<source>Start from a space with fewer dimensions.</source>
<translation>请从维数更少的空间开始。</translation>
</message>
<message>
<source>Start from one with fewer dimensions.</source>
<translation>请从维数更少的空间开始。</translation>
</message>
<message>
<source>Starter</source>
<translation>Starter</translation>
</message>
<message>
<source>Starter Chinese</source>
<translation>Starter Chinese</translation>
</message>
<message>
<source>Starter Chinese parser</source>
<translation>Starter Chinese parser</translation>
</message>
<message>
<source>Starter counts</source>
<translation>Starter counts</translation>
</message>
<message>
<source>Starter parser</source>
<translation>Starter parser</translation>
</message>
<message>
<source>Steps</source>
<translation>步数</translation>
</message>
<message>
<source>Still wrong: {}.</source>
<translation>仍然错误：{0}。</translation>
</message>
<message>
<source>Stretches the part of one word that points the other's way.</source>
<translation>拉伸一个词中与另一个词同向的分量。</translation>
</message>
<message>
<source>Subsample</source>
<translation>下采样</translation>
</message>
<message>
<source>Subtract the mean of the words' vectors.</source>
<translation>减去词向量的均值。</translation>
</message>
<message>
<source>Subtracts what all vectors have in common, so that cosines reflect what sets words apart.</source>
<translation>减去所有向量的共同部分，使余弦反映词与词的区别。</translation>
</message>
<message>
<source>Subtrees that beam search keeps for each span.</source>
<translation>束搜索为每个跨度保留的子树数。</translation>
</message>
<message>
<source>Surprise</source>
<translation>意外度</translation>
</message>
<message>
<source>Sweeping {}</source>
<translation>正在扫描 {0}</translation>
</message>
<message>
<source>SynGCN, trained on 1.1 billion tokens</source>
<translation>SynGCN，在 11 亿词次上训练</translation>
</message>
<message>
<source>Table</source>
<translation>表格</translation>
</message>
<message>
<source>Take fewer phrases at a time.</source>
<translation>请减少每次的短语。</translation>
</message>
<message>
<source>Take fewer phrases or operators at a time.</source>
<translation>请减少每次的短语或算子。</translation>
</message>
<message>
<source>Tanh</source>
<translation>Tanh</translation>
</message>
<message>
<source>Taxonomy</source>
<translation>上下位关系</translation>
</message>
<message>
<source>Teaching</source>
<translation>正在示教</translation>
</message>
<message>
<source>Tell a word from a few random ones, find it down a Huffman tree, or score every word (slow).</source>
<translation>把词与几个随机词区分开、沿哈夫曼树找到它，或为每个词打分（较慢）。</translation>
</message>
<message>
<source>Telling merged nouns apart (adjusted Rand index; one vector a word has 0)</source>
<translation>区分被合并的名词（调整兰德指数；每词一个向量时为 0）</translation>
</message>
<message>
<source>Tensor</source>
<translation>张量</translation>
</message>
<message>
<source>Testing {:n} words</source>
<translation>正在检验 {0} 个词</translation>
</message>
<message>
<source>Text that is not CoNLL-U is parsed by spaCy, which is not installed. In Phrasescope's Python environment, run “python -m pip install spacy” and then “{}”.</source>
<translation>非 CoNLL-U 文本要用 spaCy 分析，但它尚未安装。请在 Phrasescope 的 Python 环境中运行“python -m pip install spacy”，再运行“{0}”。</translation>
</message>
<message>
<source>Text to put before each word or phrase. Auto follows the model's files.</source>
<translation>加在每个词或短语之前的文本。auto 依照模型文件。</translation>
</message>
<message>
<source>That is little better than guessing, so the lesson did not carry over to new nouns. Teach more nouns of each kind, or a parser with better word vectors.</source>
<translation>这比乱猜好不了多少，说明示教没有推广到新名词。请每类多教几个名词，或换用词向量更好的分析器。</translation>
</message>
<message>
<source>The 100-dimensional vectors of GloVe 6B alone, as gensim publishes them. A good first download.</source>
<translation>仅含 GloVe 6B 的 100 维向量，gensim 发布的版本。适合首次下载。</translation>
</message>
<message>
<source>The 300-dimensional vectors of GloVe 6B alone, as gensim publishes them.</source>
<translation>仅含 GloVe 6B 的 300 维向量，gensim 发布的版本。</translation>
</message>
<message>
<source>The PPMI matrix reduced to its strongest directions. Quick, and good on a small corpus.</source>
<translation>把 PPMI 矩阵降到最强的若干方向。速度快，适合小语料库。</translation>
</message>
<message>
<source>The Wall Street Journal trees that NLTK distributes.</source>
<translation>NLTK 发布的《华尔街日报》句法树。</translation>
</message>
<message>
<source>The best tree under counted rules, against a network's greedy merges.</source>
<translation>统计规则下的最优树，对比网络的贪心合并。</translation>
</message>
<message>
<source>The centred space</source>
<translation>中心化后的空间</translation>
</message>
<message>
<source>The component that runs across.</source>
<translation>横轴所用的主成分。</translation>
</message>
<message>
<source>The component that runs up.</source>
<translation>纵轴所用的主成分。</translation>
</message>
<message>
<source>The connection to {} was cut before the file was whole. Try again.</source>
<translation>文件尚未传完，与 {0} 的连接就已断开。请重试。</translation>
</message>
<message>
<source>The corpus and the space have no word in common. Are they in one language?</source>
<translation>语料库与空间没有共同的词。二者是同一种语言吗？</translation>
</message>
<message>
<source>The corpus is empty: there are no words in it.</source>
<translation>语料库是空的：其中没有词。</translation>
</message>
<message>
<source>The correlation with people's ratings.</source>
<translation>与人工评分的相关系数。</translation>
</message>
<message>
<source>The data is too small to measure this: {}.</source>
<translation>数据太少，无法测量：{0!t}。</translation>
</message>
<message>
<source>The decimal mark is “.” or “,”, not “{}”.</source>
<translation>小数点应为“.”或“,”，而不是“{0}”。</translation>
</message>
<message>
<source>The development part of the English Web Treebank, release 2.16.</source>
<translation>英语网络树库的开发集，2.16 版。</translation>
</message>
<message>
<source>The difference could not be tested.</source>
<translation>无法检验此差异。</translation>
</message>
<message>
<source>The difference may be chance.</source>
<translation>此差异可能出于偶然。</translation>
</message>
<message>
<source>The download from {} failed ({}).</source>
<translation>从 {0} 下载失败（{1}）。</translation>
</message>
<message>
<source>The download of {} is damaged ({}). Try again.</source>
<translation>下载的 {0!t} 已损坏（{1}）。请重试。</translation>
</message>
<message>
<source>The download of {} is damaged, or no longer holds {}.</source>
<translation>下载的 {0!t} 已损坏，或不再包含 {1}。</translation>
</message>
<message>
<source>The encoder {} is not downloaded. Use Get data, or `phrasescope download {}`.</source>
<translation>编码器 {0} 尚未下载。请使用“获取数据”，或运行 `phrasescope download {1}`。</translation>
</message>
<message>
<source>The exact softmax takes up to {:n} words, not {:n}. Set max_words, or choose another objective.</source>
<translation>精确的 softmax 最多支持 {0} 个词，而不是 {1} 个。请设置“词数上限”，或换一个训练目标。</translation>
</message>
<message>
<source>The file from {} has the wrong checksum, so it was discarded. It was damaged on the way, or its publisher has changed it.</source>
<translation>来自 {0} 的文件校验和不符，已丢弃。它可能在传输中损坏，或已被发布者修改。</translation>
</message>
<message>
<source>The file from {} was cut short at {}. Try again.</source>
<translation>来自 {0} 的文件在 {1} 处中断。请重试。</translation>
</message>
<message>
<source>The file has moved or is gone.</source>
<translation>文件已移动或不存在。</translation>
</message>
<message>
<source>The files' encoding, such as utf-8, gbk or big5.</source>
<translation>文件的编码，例如 utf-8、gbk 或 big5。</translation>
</message>
<message>
<source>The files' labels are on different scales. Use one scale, or {}</source>
<translation>各文件的标签量表不同。请统一量表，或{0!t}</translation>
</message>
<message>
<source>The first bits</source>
<translation>开头的若干位</translation>
</message>
<message>
<source>The first word is a learned matrix that acts on the second.</source>
<translation>前一个词是矩阵，作用于后一个。</translation>
</message>
<message>
<source>The flat view that keeps most of the variance. Directions are true; small distances are not.</source>
<translation>保留方差最多的平面视图。方向可信，小的距离不可信。</translation>
</message>
<message>
<source>The florp glimbed a snarvish wug yesterday.</source>
<translation>The florp glimbed a snarvish wug yesterday.</translation>
</message>
<message>
<source>The header says {}, but the file has {:n}.{}</source>
<translation>文件头声明有 {0!t}，但文件中有 {1} 个。{2!t}</translation>
</message>
<message>
<source>The hierarchical objective has no output vectors. Set vectors to input.</source>
<translation>层次目标没有输出向量。请把“向量”设为 input。</translation>
</message>
<message>
<source>The highest mean that we know of</source>
<translation>已知最高的平均值</translation>
</message>
<message>
<source>The indices run from 1 to {:n}, and were counted from 1.</source>
<translation>索引的范围是 1 到 {0}，已按从 1 起计。</translation>
</message>
<message>
<source>The labels run from {}, so their scale is in doubt. Please {}</source>
<translation>标签的范围是 {0}，无法确定其量表。请{1!t}</translation>
</message>
<message>
<source>The labels “{{}}” and “{{}}” were taken as opposites.</source>
<translation>The labels “{{}}” and “{{}}” were taken as opposites.</translation>
</message>
<message>
<source>The last line has no line end, so its last number, {}, may be cut short.</source>
<translation>最后一行没有换行符，因此最后一个数 {0} 可能不完整。</translation>
</message>
<message>
<source>The latest dump of all its articles.</source>
<translation>全部条目的最新转储。</translation>
</message>
<message>
<source>The latest dump of all its articles: several gigabytes.</source>
<translation>全部条目的最新转储，有数 GB。</translation>
</message>
<message>
<source>The length of a code.</source>
<translation>编码的长度。</translation>
</message>
<message>
<source>The library has no parser. Train one first.</source>
<translation>资料库中没有分析器。请先训练一个。</translation>
</message>
<message>
<source>The limit must be at least 1 word, not {}.</source>
<translation>上限至少为 1 个词，不能是 {0}。</translation>
</message>
<message>
<source>The list's first line, {}, is a header.</source>
<translation>词表的第一行 {0} 是表头。</translation>
</message>
<message>
<source>The lists' encoding, such as utf-8, gbk or big5.</source>
<translation>词表的编码，例如 utf-8、gbk 或 big5。</translation>
</message>
<message>
<source>The map shows {:n} of {:n} uses.</source>
<translation>图中显示 {1} 个用例中的 {0} 个。</translation>
</message>
<message>
<source>The matrix of “{}” was learned from {:n} observed phrase{}.</source>
<translation>“{0}”的矩阵由 {1} 个观测短语学得{2:.0}。</translation>
</message>
<message>
<source>The mean leaves out {}: fewer than {} pairs are covered.</source>
<translation>平均值不含 {0}：被覆盖的不足 {1} 对。</translation>
</message>
<message>
<source>The most senses that a word can have.</source>
<translation>一个词最多有多少个义项。</translation>
</message>
<message>
<source>The most steps that L-BFGS takes.</source>
<translation>L-BFGS 的最大步数。</translation>
</message>
<message>
<source>The name or number of the column that holds a table's text. Auto asks if several could.</source>
<translation>表格中文本所在列的名称或序号。auto 在有多种可能时会询问。</translation>
</message>
<message>
<source>The name or number of the table's column that holds the labels.</source>
<translation>表格中标签所在列的名称或序号。</translation>
</message>
<message>
<source>The new space</source>
<translation>新空间</translation>
</message>
<message>
<source>The next word</source>
<translation>下一个词</translation>
</message>
<message>
<source>The old man the boats.</source>
<translation>The old man the boats.</translation>
</message>
<message>
<source>The parser cannot say how sure it is, since this does not look like its language.</source>
<translation>这不像分析器所学的语言，因此它无法给出置信度。</translation>
</message>
<message>
<source>The parser does not know this language. Choose another, fold left or right, or add brackets.</source>
<translation>分析器不懂这种语言。请换一个分析器，选择从左或从右结合，或加上括号。</translation>
</message>
<message>
<source>The phrases' vectors</source>
<translation>短语的向量</translation>
</message>
<message>
<source>The plot is not very good, but the actors are wonderful.</source>
<translation>The plot is not very good, but the actors are wonderful.</translation>
</message>
<message>
<source>The published GloVe vectors, before and after they lose their mean and two strongest directions.</source>
<translation>公开发布的 GloVe 向量，去掉均值和两个最强方向之前与之后。</translation>
</message>
<message>
<source>The rest is added from the words.</source>
<translation>其余部分由各词补足。</translation>
</message>
<message>
<source>The result could not be saved, because {} cannot be written.</source>
<translation>无法保存结果，因为 {0} 不可写入。</translation>
</message>
<message>
<source>The result needs at least {}, and the disk that holds {} has {} free. Make room there first.</source>
<translation>结果至少需要 {0}，而 {1} 所在的磁盘只剩 {2}。请先腾出空间。</translation>
</message>
<message>
<source>The run goes on, but could not be recovered after a crash: {}</source>
<translation>训练仍在继续，但一旦崩溃将无法恢复：{0!t}</translation>
</message>
<message>
<source>The same network on the same film reviews, with their labels and without.</source>
<translation>同一个网络、同一批影评，使用标签对比不用标签。</translation>
</message>
<message>
<source>The same seed gives the same map.</source>
<translation>种子相同，得到的图就相同。</translation>
</message>
<message>
<source>The same seed gives the same parser.</source>
<translation>种子相同，得到的分析器就相同。</translation>
</message>
<message>
<source>The saved operator settings are damaged, and were reset.</source>
<translation>保存的算子设置已损坏，已恢复默认值。</translation>
</message>
<message>
<source>The search found no tree that meets these conditions. Remove one.</source>
<translation>没有搜索到满足这些条件的树。请去掉一个条件。</translation>
</message>
<message>
<source>The sentence</source>
<translation>句子</translation>
</message>
<message>
<source>The sentences of the Stanford Sentiment Treebank, each labelled from very negative to very positive.</source>
<translation>斯坦福情感树库中的句子，每句都标有从非常消极到非常积极的类别。</translation>
</message>
<message>
<source>The share of a word's new vector that comes from its synonyms.</source>
<translation>词的新向量中来自同义词的比例。</translation>
</message>
<message>
<source>The share of the loss that is about sentiment. The rest is about context.</source>
<translation>损失中情感部分所占的比例，其余为上下文部分。</translation>
</message>
<message>
<source>The share of their values left out while fitting.</source>
<translation>拟合时随机丢弃的数值比例。</translation>
</message>
<message>
<source>The share of units silenced at each step, against overfitting.</source>
<translation>每一步随机屏蔽的单元比例，用于防止过拟合。</translation>
</message>
<message>
<source>The size of each word's neighbourhood.</source>
<translation>每个词的邻域大小。</translation>
</message>
<message>
<source>The size of the first steps of learning.</source>
<translation>学习开始时的步长。</translation>
</message>
<message>
<source>The size of the first steps of learning. Auto is 0.025 for skip-gram and 0.05 for CBOW.</source>
<translation>学习开始时的步长。auto 对 Skip-gram 为 0.025，对 CBOW 为 0.05。</translation>
</message>
<message>
<source>The spaCy model that parses text which is not CoNLL-U. Auto is the small one for its language.</source>
<translation>用于分析非 CoNLL-U 文本的 spaCy 模型。auto 取该语言的小模型。</translation>
</message>
<message>
<source>The space has only {:n} of the treebank's words. Is it of the same language?</source>
<translation>此空间只包含树库中 {0} 的词。二者是同一种语言吗？</translation>
</message>
<message>
<source>The starter space, before and after antonyms are pushed apart.</source>
<translation>入门空间在推开反义词之前与之后。</translation>
</message>
<message>
<source>The starter space, before and after it learns from four relations.</source>
<translation>入门空间在学习四种关系之前与之后。</translation>
</message>
<message>
<source>The starter space, before and after synonyms draw together.</source>
<translation>入门空间在拉近同义词之前与之后。</translation>
</message>
<message>
<source>The table that becomes the space. The hierarchical objective has no output table of words.</source>
<translation>以哪张向量表作为空间。层次目标没有词的输出表。</translation>
</message>
<message>
<source>The tensor product, folded back to the size of a word.</source>
<translation>把张量积折叠回一个词的大小。</translation>
</message>
<message>
<source>The test part of the English Web Treebank, release 2.16.</source>
<translation>英语网络树库的测试集，2.16 版。</translation>
</message>
<message>
<source>The texts and the space have no word in common. Are they in one language?</source>
<translation>文本与空间没有共同的词。二者是同一种语言吗？</translation>
</message>
<message>
<source>The train to St. Louis didn't come. She said, “It's late.” Nobody moved.</source>
<translation>The train to St. Louis didn't come. She said, “It's late.” Nobody moved.</translation>
</message>
<message>
<source>The two children's own labels choose the matrix that composes them.</source>
<translation>由两个子节点的标签决定用哪个矩阵来组合它们。</translation>
</message>
<message>
<source>The vector of “{}” is all zeros, so it has no neighbours.</source>
<translation>“{0}”的向量全为零，因此没有近邻。</translation>
</message>
<message>
<source>The weight of telling a phrase from its rivals; 0 is least squares.</source>
<translation>区分短语与其竞争项所占的权重；0 即最小二乘。</translation>
</message>
<message>
<source>The weight of the first word.</source>
<translation>第一个词的权重。</translation>
</message>
<message>
<source>The weight of the second word.</source>
<translation>第二个词的权重。</translation>
</message>
<message>
<source>The whole phrase's own vector: what the others aim at.</source>
<translation>整个短语自身的向量：其他算子的目标。</translation>
</message>
<message>
<source>The whole sentence is always a constituent. Select fewer words.</source>
<translation>整个句子总是一个成分。请少选几个词。</translation>
</message>
<message>
<source>The word, phrase or expression that runs across.</source>
<translation>横轴所用的词、短语或表达式。</translation>
</message>
<message>
<source>The word, phrase or expression that runs up.</source>
<translation>纵轴所用的词、短语或表达式。</translation>
</message>
<message>
<source>The words are in {}.</source>
<translation>词保存在 {0} 中。</translation>
</message>
<message>
<source>The words come from {}.</source>
<translation>词来自 {0}。</translation>
</message>
<message>
<source>The words that all the spaces have, or all of the first's: what another lacks is then predicted.</source>
<translation>取所有空间共有的词，或取第一个空间的全部词（其他空间缺少的部分靠预测补上）。</translation>
</message>
<message>
<source>The {:n} groups are not scored apart, as there are over {}.</source>
<translation>共有 {0} 组，超过 {1} 组，因此不分组计分。</translation>
</message>
<message>
<source>There are no dependencies to learn from: every word is a root. Check the HEAD column.</source>
<translation>没有可学习的依存关系：每个词都是根。请检查 HEAD 列。</translation>
</message>
<message>
<source>There are no words to map.</source>
<translation>没有可绘制的词。</translation>
</message>
<message>
<source>There are too few trees to hold some out, so passes are judged on the training trees.</source>
<translation>树太少，无法留出一部分，因此在训练集上评判各轮。</translation>
</message>
<message>
<source>There is no download “{}”. Choose from: {}.</source>
<translation>没有名为“{0}”的下载项。可选：{1}。</translation>
</message>
<message>
<source>There is no encoding “{}”.</source>
<translation>没有“{0}”这种编码。</translation>
</message>
<message>
<source>There is no map to save yet.</source>
<translation>还没有可保存的分布图。</translation>
</message>
<message>
<source>There is no model's folder at {}. Name one, or a model such as {}.</source>
<translation>{0} 处没有模型文件夹。请指定一个文件夹，或 {1} 这样的模型。</translation>
</message>
<message>
<source>There is no parser to parse this text. Train one, or open a treebank.</source>
<translation>没有可用于分析此文本的分析器。请训练一个，或打开树库。</translation>
</message>
<message>
<source>There is no parser to teach. Train one first.</source>
<translation>没有可示教的分析器。请先训练一个。</translation>
</message>
<message>
<source>There is no parser yet. Train one on a treebank.</source>
<translation>还没有分析器。请用树库训练一个。</translation>
</message>
<message>
<source>There is no relation “{}”. Choose from: {}.</source>
<translation>没有“{0}”这种关系。可选：{1}。</translation>
</message>
<message>
<source>There is no role “{}” here. Choose from {}.</source>
<translation>这里没有“{0}”这个角色。可选：{1}。</translation>
</message>
<message>
<source>There is no setting “{}”. For an operator's, name one --operator, or write it with one of those chosen, as in weighted.alpha.</source>
<translation>没有“{0}”这项设置。若是算子的设置，请用 --operator 指定一个算子，或写成 weighted.alpha 的形式。</translation>
</message>
<message>
<source>There is no setting “{}”. {}</source>
<translation>没有“{0}”这项设置。{1!t}</translation>
</message>
<message>
<source>There is no table “{}”. Choose from: {}.</source>
<translation>没有名为“{0}”的表。可选：{1}。</translation>
</message>
<message>
<source>There is no tree yet.</source>
<translation>还没有树。</translation>
</message>
<message>
<source>There is no {} “{}”. Choose from: {}.</source>
<translation>没有名为“{1}”的{0!t}。可选：{2}。</translation>
</message>
<message>
<source>There is not enough free memory for this.</source>
<translation>可用内存不足。</translation>
</message>
<message>
<source>These are a parser's trees, and some are wrong.</source>
<translation>这些树由分析器生成，其中有错误。</translation>
</message>
<message>
<source>These conditions leave a word with no tag. Remove one.</source>
<translation>这些条件使某个词没有可用的词性。请去掉一个条件。</translation>
</message>
<message>
<source>These periods overlap: {}. Give each value to one.</source>
<translation>这些时期相互重叠：{0}。每个值只能属于一个时期。</translation>
</message>
<message>
<source>These spaces have fewer than two words in common. Are they of one language?</source>
<translation>这些空间共有的词不足两个。它们是同一种语言吗？</translation>
</message>
<message>
<source>These spaces have only {:n} dimensions together.</source>
<translation>这些空间加起来只有 {0} 维。</translation>
</message>
<message>
<source>These terms cancel out, which leaves no direction to search in.</source>
<translation>这些项相互抵消，没有可搜索的方向。</translation>
</message>
<message>
<source>These trees have sentiment classes, not categories. Choose sentiment.</source>
<translation>这些树标的是情感类别，而不是句法范畴。请选择 sentiment。</translation>
</message>
<message>
<source>These two spaces have {} in common, too few to compare them.</source>
<translation>这两个空间共有{0!t}，太少，无法比较。</translation>
</message>
<message>
<source>These values are too large for half precision. Store them as float32.</source>
<translation>这些数值超出了半精度的范围。请以 float32 保存。</translation>
</message>
<message>
<source>These vectors</source>
<translation>这些向量</translation>
</message>
<message>
<source>These vectors cover only {:n} of the text. Leave them out to learn some from it.</source>
<translation>这些向量只覆盖文本的 {0}。不指定向量，即可从文本中学习。</translation>
</message>
<message>
<source>These words have {} principal components, so there is no component {}.</source>
<translation>这些词只有 {0} 个主成分，没有第 {1} 个。</translation>
</message>
<message>
<source>This corpus fills only {:n} of the {:n} dimensions.</source>
<translation>此语料库只能填满 {1} 维中的 {0} 维。</translation>
</message>
<message>
<source>This encoder cannot read “{}”. Choose one for its language.</source>
<translation>此编码器无法读取“{0}”。请选择适合其语言的编码器。</translation>
</message>
<message>
<source>This encoder has only {} dimensions.</source>
<translation>此编码器只有 {0} 维。</translation>
</message>
<message>
<source>This is text, not a treebank. To parse it first, add --parser starter (in Python, parser="starter").</source>
<translation>这是文本，不是树库。要先做句法分析，请加上 --parser starter（Python 中为 parser="starter"）。</translation>
</message>
<message>
<source>This list was composed by {}, not by “{}”.</source>
<translation>此列表由 {0} 组合而成，而不是“{1}”。</translation>
</message>
<message>
<source>This method has no loss. Score it on a file of ratings instead.</source>
<translation>此方法没有损失值。请改用评分文件计分。</translation>
</message>
<message>
<source>This method has none.</source>
<translation>此方法没有设置项。</translation>
</message>
<message>
<source>This method needs dense vectors, and this is a sparse count space. Start from ppmi-svd or lsa.</source>
<translation>此方法需要稠密向量，而这是稀疏的计数空间。请从 ppmi-svd 或 lsa 空间开始。</translation>
</message>
<message>
<source>This needs observed phrases, and the space has too few. Get them from a corpus.</source>
<translation>这需要观测短语，而此空间中太少。请从语料库中获取。</translation>
</message>
<message>
<source>This parser cannot say how sure it is: it comes from an earlier release, or had too few held-out trees. Train it again, with dev trees.</source>
<translation>此分析器无法给出置信度：它来自较早的版本，或留出的树太少。请加上开发集重新训练。</translation>
</message>
<message>
<source>This parser has no phrase label “{}”, and a tag takes one word. Its labels are {}.</source>
<translation>此分析器没有短语标签“{0}”，而词性只能标在单个词上。它的标签有 {1}。</translation>
</message>
<message>
<source>This parser has no recursive network that scores trees. Teach a cvg, rnn or su-rnn.</source>
<translation>此分析器没有为树打分的递归网络。请对 cvg、rnn 或 su-rnn 示教。</translation>
</message>
<message>
<source>This parser's treebank has no {}. Use its own labels.</source>
<translation>此分析器的树库中没有 {0}。请使用它自己的标签。</translation>
</message>
<message>
<source>This pattern has too many brackets inside one another.</source>
<translation>此模式的括号嵌套过深。</translation>
</message>
<message>
<source>This pin's space, {}, is no longer in the library.</source>
<translation>此固定项的空间 {0} 已不在资料库中。</translation>
</message>
<message>
<source>This run was stopped early, and the command runs to the end.</source>
<translation>这次训练提前停止了，而此命令会运行到结束。</translation>
</message>
<message>
<source>This sentence has {:n} tokens, and the limit is {}. Split it up.</source>
<translation>此句有 {0} 个词元，上限为 {1}。请把它拆开。</translation>
</message>
<message>
<source>This sentence's chart</source>
<translation>此句的线图</translation>
</message>
<message>
<source>This set is scored group by group, and a group needs {} pairs.</source>
<translation>此数据集按组计分，每组需要 {0} 对。</translation>
</message>
<message>
<source>This space</source>
<translation>此空间</translation>
</message>
<message>
<source>This space has no corpus on this computer. Attach one to see passages.</source>
<translation>本机没有此空间的语料库。关联一个即可查看原文。</translation>
</message>
<message>
<source>This space has no gates. Train one with syngcn.</source>
<translation>此空间没有门控。请用 syngcn 训练一个。</translation>
</message>
<message>
<source>This space has no word senses. To get some, train a space with multisense.</source>
<translation>此空间没有义项。要得到义项，请用“多义项”方法训练空间。</translation>
</message>
<message>
<source>This space has {:n} dimensions. Set components lower than that, or to 0 for a space of over {:n}.</source>
<translation>此空间有 {0} 维。主成分数须小于它；空间超过 {1} 维时须为 0。</translation>
</message>
<message>
<source>This space is bundled or from an earlier version, so its values may differ a little.</source>
<translation>此空间是内置的或来自较早的版本，数值可能略有出入。</translation>
</message>
<message>
<source>This space was not trained here from text, so it cannot be trained again. Train one on your own.</source>
<translation>此空间不是在本机用文本训练的，因此无法重新训练。请用自己的文本训练一个。</translation>
</message>
<message>
<source>This space's record of how it was made is damaged, so its run cannot be repeated.</source>
<translation>此空间的来源记录已损坏，无法重复其训练。</translation>
</message>
<message>
<source>This space's text was not found here: {}{}. Show where it is now.</source>
<translation>在本机找不到此空间的文本：{0}{1}。请指出它现在的位置。</translation>
</message>
<message>
<source>This space's training data was not found. Type a sentence, or open a CoNLL-U file.</source>
<translation>找不到此空间的训练数据。请输入句子，或打开 CoNLL-U 文件。</translation>
</message>
<message>
<source>This tensor has {:n}^{} values, and at most {:n} are built. Ask for its neighbours or similarities instead, or use a shorter phrase.</source>
<translation>此张量有 {0}^{1} 个值，而最多只能生成 {2} 个。请改为查询它的近邻或相似度，或使用更短的短语。</translation>
</message>
<message>
<source>This text has no sentence of {} tokens or fewer to parse.</source>
<translation>此文本中没有不超过 {0} 个词元的句子可供分析。</translation>
</message>
<message>
<source>This text has {:n} lines. Put one phrase on one line. Lists go in Explore's Word list.</source>
<translation>此文本有 {0} 行。请只输入一行、一个短语。列表请放到“探索”的“词表”中。</translation>
</message>
<message>
<source>This text seems not to be in the parser's language. Choose another parser.</source>
<translation>此文本似乎不是该分析器的语言。请换一个分析器。</translation>
</message>
<message>
<source>Threads</source>
<translation>线程数</translation>
</message>
<message>
<source>Tick at least one operator.</source>
<translation>请至少勾选一个算子。</translation>
</message>
<message>
<source>To the dish went</source>
<translation>归到菜肴的</translation>
</message>
<message>
<source>To the verb went</source>
<translation>归到动词的</translation>
</message>
<message>
<source>Tokens that continue a word start with ##. There are {:n}.</source>
<translation>接续词的词元以 ## 开头，共 {0} 个。</translation>
</message>
<message>
<source>Too few items of {} are covered{}.</source>
<translation>{0} 中被覆盖的项目太少{1!t}。</translation>
</message>
<message>
<source>Too few {} to be compared: {}.</source>
<translation>{0!t}太少，无法比较：{1}。</translation>
</message>
<message>
<source>Topics</source>
<translation>主题</translation>
</message>
<message>
<source>Trained on paraphrases</source>
<translation>在复述数据上训练</translation>
</message>
<message>
<source>Trained {} times, on {:n} {} drawn with replacement.</source>
<translation>已训练 {0} 次，每次有放回地抽取 {1} 个{2!t}。</translation>
</message>
<message>
<source>Training</source>
<translation>正在训练</translation>
</message>
<message>
<source>Training diverged in epoch {}: the loss shot up.</source>
<translation>训练在第 {0} 轮发散：损失急剧上升。</translation>
</message>
<message>
<source>Training diverged. Lower learning_rate and try again.</source>
<translation>训练发散。请降低学习率后重试。</translation>
</message>
<message>
<source>Training diverged: some values are NaN or infinite. Lower learning_rate.</source>
<translation>训练发散：出现了 NaN 或无穷大。请降低学习率。</translation>
</message>
<message>
<source>Training diverged: the network learned nothing. Lower learning_rate.</source>
<translation>训练发散：网络没有学到任何东西。请降低学习率。</translation>
</message>
<message>
<source>Training finished, but the result could not be saved. {} {}</source>
<translation>训练已完成，但结果无法保存。{0!t} {1!t}</translation>
</message>
<message>
<source>Training needs trees of 2 to {} words, and there are none.</source>
<translation>训练需要 2 到 {0} 词的树，但一棵也没有。</translation>
</message>
<message>
<source>Training was stopped before it looked for senses.</source>
<translation>训练在开始寻找义项之前就已停止。</translation>
</message>
<message>
<source>Training was stopped, so rarer words may lack senses.</source>
<translation>训练已停止，较少见的词可能没有义项。</translation>
</message>
<message>
<source>Training {:n} contexts</source>
<translation>训练 {0} 个上下文</translation>
</message>
<message>
<source>Training {:n} words</source>
<translation>训练 {0} 个词</translation>
</message>
<message>
<source>Training {} times</source>
<translation>正在训练 {0} 次</translation>
</message>
<message>
<source>Transformations</source>
<translation>变换数</translation>
</message>
<message>
<source>Transformer</source>
<translation>Transformer</translation>
</message>
<message>
<source>Transweight</source>
<translation>变换加权</translation>
</message>
<message>
<source>Treat “The” and “the” as one word.</source>
<translation>把“The”和“the”视为同一个词。</translation>
</message>
<message>
<source>Tree</source>
<translation>树</translation>
</message>
<message>
<source>Trees</source>
<translation>树</translation>
</message>
<message>
<source>Trees in each step of AdaGrad.</source>
<translation>AdaGrad 每一步所用的树数。</translation>
</message>
<message>
<source>Trial · {}</source>
<translation>Trial · {0}</translation>
</message>
<message>
<source>Try again later.</source>
<translation>请稍后重试。</translation>
</message>
<message>
<source>Trying {} again in {}</source>
<translation>{1!t}后重试 {0}</translation>
</message>
<message>
<source>Turn traditional Chinese characters into simplified ones.</source>
<translation>把繁体字转为简体字。</translation>
</message>
<message>
<source>Two for each of the most frequent words: one counts it on the left, the other on the right.</source>
<translation>每个高频词占两维：一维统计它在左侧的次数，一维统计右侧。</translation>
</message>
<message>
<source>Two-word phrases rated for relatedness to a phrase or a word, by Asaadi, Mohammad and Kiritchenko.</source>
<translation>双词短语与短语或词之间的相关度评分，作者 Asaadi、Mohammad 和 Kiritchenko。</translation>
</message>
<message>
<source>Type a phrase, such as “black hair”.</source>
<translation>请输入短语，例如“古代诗歌”。</translation>
</message>
<message>
<source>Type a sentence to parse.</source>
<translation>请输入要分析的句子。</translation>
</message>
<message>
<source>Type a sentence.</source>
<translation>请输入句子。</translation>
</message>
<message>
<source>Type a word or a phrase.</source>
<translation>请输入词或短语。</translation>
</message>
<message>
<source>Type a word or a phrase. Punctuation alone cannot be searched for.</source>
<translation>请输入词或短语。不能只搜索标点。</translation>
</message>
<message>
<source>Type a word that is in this space.</source>
<translation>请输入此空间中的词。</translation>
</message>
<message>
<source>Type a word, a phrase, or an expression such as king - man + woman.</source>
<translation>请输入词、短语或表达式，例如 国王 - 男人 + 女人。</translation>
</message>
<message>
<source>Type a word, a phrase, or king - man + woman.</source>
<translation>请输入词、短语，或 国王 - 男人 + 女人 这样的表达式。</translation>
</message>
<message>
<source>UD English EWT, dev</source>
<translation>UD 英语 EWT，开发集</translation>
</message>
<message>
<source>UD English EWT, test</source>
<translation>UD 英语 EWT，测试集</translation>
</message>
<message>
<source>UD English EWT, train</source>
<translation>UD 英语 EWT，训练集</translation>
</message>
<message>
<source>Unfinished {}</source>
<translation>Unfinished {0}</translation>
</message>
<message>
<source>Unit length</source>
<translation>单位长度</translation>
</message>
<message>
<source>Universal Dependencies of English in many genres, from Georgetown University.</source>
<translation>乔治城大学的多体裁英语通用依存标注。</translation>
</message>
<message>
<source>Universal Dependencies of English web text, release 2.16.</source>
<translation>英语网络文本的通用依存标注，2.16 版。</translation>
</message>
<message>
<source>Unpacking</source>
<translation>正在解压</translation>
</message>
<message>
<source>Unpacking {}</source>
<translation>正在解压 {0}</translation>
</message>
<message>
<source>Untied matrices and a beam, against one matrix and greedy merges. The beam does most of the work.</source>
<translation>不共享的矩阵加束搜索，对比单一矩阵加贪心合并。提升主要来自束搜索。</translation>
</message>
<message>
<source>Untied recursive network</source>
<translation>不共享权重的递归网络</translation>
</message>
<message>
<source>Use the model's 8-bit weights: faster, and slightly less exact.</source>
<translation>使用模型的 8 位权重：更快，精度略低。</translation>
</message>
<message>
<source>User-Agent</source>
<translation>User-Agent</translation>
</message>
<message>
<source>Usual</source>
<translation>通常值</translation>
</message>
<message>
<source>Values</source>
<translation>数值</translation>
</message>
<message>
<source>Values; for p, its diagonal</source>
<translation>数值；p 取其对角线</translation>
</message>
<message>
<source>Vashishth et al. 2019</source>
<translation>Vashishth et al. 2019</translation>
</message>
<message>
<source>Vectors</source>
<translation>向量</translation>
</message>
<message>
<source>Vectors fitted to the logarithms of counts, against plain counts.</source>
<translation>拟合计数对数的向量，对比原始计数。</translation>
</message>
<message>
<source>Vectors that find all pairs equally alike get no score.</source>
<translation>认为所有词对都同样相似的向量没有得分。</translation>
</message>
<message>
<source>Vocabulary</source>
<translation>词表</translation>
</message>
<message>
<source>Weighing the grammar</source>
<translation>正在确定文法权重</translation>
</message>
<message>
<source>Weight</source>
<translation>权重</translation>
</message>
<message>
<source>Weighted</source>
<translation>加权</translation>
</message>
<message>
<source>Weighting</source>
<translation>加权方式</translation>
</message>
<message>
<source>Weighting the counts</source>
<translation>正在为计数加权</translation>
</message>
<message>
<source>What a document is. An article can also be a whole file or a table's row. A passage is {} tokens. Auto takes articles where there are 500 or more.</source>
<translation>以什么为一篇文档。文章也可以是整个文件或表格的一行。段落为 {0} 个词元。auto 在文章达到 500 篇时以文章为单位。</translation>
</message>
<message>
<source>What a lexicon adds</source>
<translation>词典带来了什么</translation>
</message>
<message>
<source>What another of the spaces lacks was {} ({}).</source>
<translation>其他空间缺少的内容已{0!t}（{1!t}）。</translation>
</message>
<message>
<source>What becomes the space: the layer's output, or the table that feeds it.</source>
<translation>以什么作为空间：该层的输出，或输入该层的向量表。</translation>
</message>
<message>
<source>What has arrived is kept for the next try.</source>
<translation>已收到的部分会保留，供下次续传。</translation>
</message>
<message>
<source>What the lists hold: synonym, antonym, hypernym or hyponym, or one for each list with commas between. Auto goes by each file's name.</source>
<translation>词表的内容：synonym（同义）、antonym（反义）、hypernym（上位）或 hyponym（下位）；也可为每个词表各写一个，以逗号分隔。auto 依照文件名。</translation>
</message>
<message>
<source>What was saved of {} is damaged. It starts afresh.</source>
<translation>“{0}”保存的状态已损坏，将重新开始。</translation>
</message>
<message>
<source>Where the random numbers start.</source>
<translation>随机数的起点。</translation>
</message>
<message>
<source>Whether the files hold a translation. Auto takes |||, or columns or files in two languages, as one.</source>
<translation>文件中是否含有译文。auto 把 |||，或两种语言的列或文件，视为含有译文。</translation>
</message>
<message>
<source>Which word is stretched along which.</source>
<translation>哪个词沿着哪个词拉伸。</translation>
</message>
<message>
<source>Why the rest exist</source>
<translation>为什么需要其他方法</translation>
</message>
<message>
<source>Width of the context network.</source>
<translation>上下文网络的宽度。</translation>
</message>
<message>
<source>Wieting et al. 2015</source>
<translation>Wieting et al. 2015</translation>
</message>
<message>
<source>Window</source>
<translation>窗口</translation>
</message>
<message>
<source>Window ranking</source>
<translation>窗口排序</translation>
</message>
<message>
<source>Window ranking that also tells positive texts from negative, to separate “good” from “bad”.</source>
<translation>在窗口排序的同时区分积极与消极文本，从而分开“好”与“坏”。</translation>
</message>
<message>
<source>Windows-1252</source>
<translation>Windows-1252</translation>
</message>
<message>
<source>With {:n} words of text, only large differences in frequent words can show. Finding none does not mean that there are none: add text.</source>
<translation>文本只有 {0} 词，只能显出高频词的较大差异。没有发现不等于没有差异：请增加文本。</translation>
</message>
<message>
<source>WordNet 3.0</source>
<translation>WordNet 3.0</translation>
</message>
<message>
<source>WordSim-353</source>
<translation>WordSim-353</translation>
</message>
<message>
<source>Words</source>
<translation>词数</translation>
</message>
<message>
<source>Words as bits, bound by XOR. Unrelated codes score one half.</source>
<translation>把词表示为二进制位，用异或绑定。无关的编码得分为 0.5。</translation>
</message>
<message>
<source>Words that occur in the same documents come together. It finds topics more than synonyms.</source>
<translation>出现在相同文档中的词彼此靠近。它找到的更多是主题，而非同义词。</translation>
</message>
<message>
<source>Words that the encoder cannot read, such as “{}”, were left out: {:n}.</source>
<translation>已略去编码器无法读取的词（如“{0}”）：{1} 个。</translation>
</message>
<message>
<source>Words with a larger share of the text than this are often skipped. 0 skips none.</source>
<translation>在文本中占比高于此值的词常被跳过。0 表示不跳过。</translation>
</message>
<message>
<source>Words with a larger share of the text than this are often skipped. 0 skips none. Auto is 0.0001, or more in a small corpus.</source>
<translation>在文本中占比高于此值的词常被跳过。0 表示不跳过。auto 为 0.0001，语料库较小时更大。</translation>
</message>
<message>
<source>Writing the index</source>
<translation>正在写入索引</translation>
</message>
<message>
<source>Writing the map</source>
<translation>正在写入分布图</translation>
</message>
<message>
<source>Writing {}</source>
<translation>正在写入 {0}</translation>
</message>
<message>
<source>Wrote {} after the words, such as {}.</source>
<translation>已在词之后写入 {0!t}，例如 {1}。</translation>
</message>
<message>
<source>X</source>
<translation>横轴</translation>
</message>
<message>
<source>X max</source>
<translation>X max</translation>
</message>
<message>
<source>Y</source>
<translation>纵轴</translation>
</message>
<message>
<source>Your work cannot be saved in {}: {}. Set PHRASESCOPE_HOME to another folder.</source>
<translation>无法把你的工作保存在 {0}：{1}。请把 PHRASESCOPE_HOME 设为其他文件夹。</translation>
</message>
<message>
<source>[^\n]{{100,257}}ustar {{0,2}}\0</source>
<translation>[^\n]{{100,257}}ustar {{0,2}}\0</translation>
</message>
<message>
<source>a .space file cannot be compressed, since it is read in place.</source>
<translation>.space 文件是就地读取的，不能压缩。</translation>
</message>
<message>
<source>a Git LFS pointer. Fetch the file itself with `git lfs pull`</source>
<translation>Git LFS 指针。请用 `git lfs pull` 获取文件本身</translation>
</message>
<message>
<source>a JSON word list is an array of words, or an object that gives each its row from 0.</source>
<translation>JSON 词表应为词的数组，或给出每个词所在行号（从 0 起）的对象。</translation>
</message>
<message>
<source>a ad b z</source>
<translation>a ad b z</translation>
</message>
<message>
<source>a corpus of text</source>
<translation>文本语料库</translation>
</message>
<message>
<source>a database or a data frame. Export the vectors as CSV</source>
<translation>数据库或数据框。请把向量导出为 CSV</translation>
</message>
<message>
<source>a figure's name must end in .png, .svg or .pdf.</source>
<translation>图的文件名须以 .png、.svg 或 .pdf 结尾。</translation>
</message>
<message>
<source>a label, a word or * must come here. Put punctuation in quotes, as in ",".</source>
<translation>此处应为标签、词或 *。标点须加引号，例如 ","。</translation>
</message>
<message>
<source>a line can hold {:n} bytes at most.</source>
<translation>每行最多 {0} 字节。</translation>
</message>
<message>
<source>a line needs {} once, between a sentence and its translation.</source>
<translation>每行须在句子和译文之间恰有一个 {0}。</translation>
</message>
<message>
<source>a line of CoNLL-U can have {:n} bytes at most.</source>
<translation>CoNLL-U 的每行最多 {0} 字节。</translation>
</message>
<message>
<source>a list of numbers is shortened or cut off. Save the whole of it, as with vector.tolist().</source>
<translation>有一个数字列表被省略或截断。请完整保存，例如使用 vector.tolist()。</translation>
</message>
<message>
<source>a list of words holds something else</source>
<translation>词表中混有其他内容</translation>
</message>
<message>
<source>a map's name must end in .tsv (for scripts) or .csv (for spreadsheets).</source>
<translation>分布图的文件名须以 .tsv（供脚本使用）或 .csv（供电子表格使用）结尾。</translation>
</message>
<message>
<source>a named node, such as =n, must follow a colon.</source>
<translation>冒号后应为已命名的节点，例如 =n。</translation>
</message>
<message>
<source>a newer Phrasescope wrote this file. Upgrade to open it.</source>
<translation>此文件由更新版本的 Phrasescope 保存。请升级后再打开。</translation>
</message>
<message>
<source>a newer Phrasescope wrote this workspace. Upgrade to open it.</source>
<translation>此工作区由更新版本的 Phrasescope 保存。请升级后再打开。</translation>
</message>
<message>
<source>a number</source>
<translation>数</translation>
</message>
<message>
<source>a pair of categories has no matrix</source>
<translation>有一对范畴缺少矩阵</translation>
</message>
<message>
<source>a quote is not closed within {:n} characters.</source>
<translation>有一个引号在 {0} 个字符内没有闭合。</translation>
</message>
<message>
<source>a row gives the same index twice.</source>
<translation>有一行重复给出了同一个索引。</translation>
</message>
<message>
<source>a rule names a symbol that the grammar lacks</source>
<translation>某条规则用到了文法中没有的符号</translation>
</message>
<message>
<source>a safetensors file. Unpack a .space, or copy it again; open a model2vec model by its folder</source>
<translation>safetensors 文件。若是 .space，请解压或重新复制；若是 model2vec 模型，请打开其文件夹</translation>
</message>
<message>
<source>a sentence can have {:n} words at most.</source>
<translation>一个句子最多 {0} 个词。</translation>
</message>
<message>
<source>a sentiment tree's label is 0 to 4, not “{}”.</source>
<translation>情感树的标签应为 0 到 4，而不是“{0}”。</translation>
</message>
<message>
<source>a table of ratings or analogies can have {:n} rows at most.</source>
<translation>评分表或类比题表最多 {0} 行。</translation>
</message>
<message>
<source>a table's lines can hold {:n} characters at most.</source>
<translation>表格的每行最多 {0} 个字符。</translation>
</message>
<message>
<source>a table's name must end in .csv or .tsv, or in .tex for LaTeX.</source>
<translation>表格的文件名须以 .csv 或 .tsv 结尾，LaTeX 则以 .tex 结尾。</translation>
</message>
<message>
<source>a tar archive. Unpack it first</source>
<translation>tar 归档。请先解压</translation>
</message>
<message>
<source>a text beside its translation</source>
<translation>文本及其译文</translation>
</message>
<message>
<source>a vector can have 1 to {:n} dimensions, not {:n}.</source>
<translation>向量可以有 1 到 {0} 维，不能是 {1} 维。</translation>
</message>
<message>
<source>a web page. The download may have failed</source>
<translation>网页。下载可能失败了</translation>
</message>
<message>
<source>a whole number</source>
<translation>整数</translation>
</message>
<message>
<source>a word list may have {:n} characters at most.</source>
<translation>词表最多 {0} 个字符。</translation>
</message>
<message>
<source>a word needs {} uses, in at least {} {} of each of two groups</source>
<translation>一个词须出现 {0} 次，且在两个组中各见于至少 {1} 个{2!t}</translation>
</message>
<message>
<source>a word's line has ten columns, with tabs between them, and a comment starts with #.</source>
<translation>词所在的行应有十列，以制表符分隔；注释以 # 开头。</translation>
</message>
<message>
<source>accuracy</source>
<translation>准确率</translation>
</message>
<message>
<source>add training data</source>
<translation>add training data</translation>
</message>
<message>
<source>adjective</source>
<translation>形容词</translation>
</message>
<message>
<source>adjective phrase</source>
<translation>形容词短语</translation>
</message>
<message>
<source>adjective, comparative</source>
<translation>形容词比较级</translation>
</message>
<message>
<source>adjective, superlative</source>
<translation>形容词最高级</translation>
</message>
<message>
<source>adjective-noun</source>
<translation>形容词–名词</translation>
</message>
<message>
<source>adjectivenoun adjnoun an 形名 形容词名词</source>
<translation>adjectivenoun adjnoun an 形名 形容词名词</translation>
</message>
<message>
<source>adverb</source>
<translation>副词</translation>
</message>
<message>
<source>adverb phrase</source>
<translation>副词短语</translation>
</message>
<message>
<source>adverb phrase or particle</source>
<translation>副词短语或小品词</translation>
</message>
<message>
<source>adverb, comparative</source>
<translation>副词比较级</translation>
</message>
<message>
<source>adverb, superlative</source>
<translation>副词最高级</translation>
</message>
<message>
<source>affix</source>
<translation>词缀</translation>
</message>
<message>
<source>after word {:n}, the rows are not {:n} float32 values each, as the header says. The file is damaged, or holds another type of number.</source>
<translation>第 {0} 个词之后，各行不再是文件头所说的 {1} 个 float32 值。文件已损坏，或使用了其他数值类型。</translation>
</message>
<message>
<source>ahead</source>
<translation>领先</translation>
</message>
<message>
<source>aligned tokens</source>
<translation>已对齐的词次</translation>
</message>
<message>
<source>all</source>
<translation>全部</translation>
</message>
<message>
<source>all-MiniLM-L6-v2</source>
<translation>all-MiniLM-L6-v2</translation>
</message>
<message>
<source>all-mpnet-base-v2</source>
<translation>all-mpnet-base-v2</translation>
</message>
<message>
<source>an analogy is four words, and this row has {}.</source>
<translation>类比题应有四个词，而此行有 {0} 个。</translation>
</message>
<message>
<source>an archive other than zip. Unpack it first</source>
<translation>zip 以外的压缩包。请先解压</translation>
</message>
<message>
<source>an array holds {}</source>
<translation>某个数组含有 {0}</translation>
</message>
<message>
<source>an empty cell</source>
<translation>空单元格</translation>
</message>
<message>
<source>an operator or “{}” must come here. A name with signs needs quotes.</source>
<translation>此处应为运算符或“{0}”。带符号的名称须加引号。</translation>
</message>
<message>
<source>an operator such as &lt;, &gt; or $ must come here.</source>
<translation>此处应为 &lt;、&gt; 或 $ 等运算符。</translation>
</message>
<message>
<source>an operator such as &lt;, &gt; or $ must come here. A name with signs needs quotes.</source>
<translation>此处应为 &lt;、&gt; 或 $ 等运算符。带符号的名称须加引号。</translation>
</message>
<message>
<source>analogies</source>
<translation>类比题</translation>
</message>
<message>
<source>and {:n} more</source>
<translation>等另外 {0} 个</translation>
</message>
<message>
<source>and {:n} more.</source>
<translation>等另外 {0} 个。</translation>
</message>
<message>
<source>another program has this file open.</source>
<translation>此文件正被其他程序占用。</translation>
</message>
<message>
<source>antonym</source>
<translation>反义</translation>
</message>
<message>
<source>any other</source>
<translation>其他</translation>
</message>
<message>
<source>as written</source>
<translation>as written</translation>
</message>
<message>
<source>aspect marker (了, 着, 过)</source>
<translation>体标记（了、着、过）</translation>
</message>
<message>
<source>background: {}</source>
<translation>background: {0}</translation>
</message>
<message>
<source>base</source>
<translation>起始空间</translation>
</message>
<message>
<source>behind</source>
<translation>落后</translation>
</message>
<message>
<source>best by cross-validation</source>
<translation>交叉验证的最佳值</translation>
</message>
<message>
<source>best settings</source>
<translation>最佳设置</translation>
</message>
<message>
<source>binary root accuracy</source>
<translation>根节点二分类准确率</translation>
</message>
<message>
<source>black hair</source>
<translation>black hair</translation>
</message>
<message>
<source>blocks</source>
<translation>文本块</translation>
</message>
<message>
<source>border: none; padding: 0</source>
<translation>border: none; padding: 0</translation>
</message>
<message>
<source>box office</source>
<translation>box office</translation>
</message>
<message>
<source>browse treebank</source>
<translation>browse treebank</translation>
</message>
<message>
<source>by all these spaces</source>
<translation>（须被所有这些空间覆盖）</translation>
</message>
<message>
<source>by cross-validation</source>
<translation>交叉验证所得</translation>
</message>
<message>
<source>bytes {}-\d+/(\d+)</source>
<translation>bytes {0}-\d+/(\d+)</translation>
</message>
<message>
<source>cancelled</source>
<translation>已取消</translation>
</message>
<message>
<source>caption</source>
<translation>图注</translation>
</message>
<message>
<source>cardinal number</source>
<translation>基数词</translation>
</message>
<message>
<source>citation</source>
<translation>引文</translation>
</message>
<message>
<source>classifier phrase</source>
<translation>量词短语</translation>
</message>
<message>
<source>clause</source>
<translation>小句</translation>
</message>
<message>
<source>clause with a complementiser, such as 的</source>
<translation>带标句词（如“的”）的小句</translation>
</message>
<message>
<source>clause with the subject after the verb</source>
<translation>主谓倒装句</translation>
</message>
<message>
<source>closing bracket</source>
<translation>右括号</translation>
</message>
<message>
<source>closing quotation mark</source>
<translation>右引号</translation>
</message>
<message>
<source>closing square bracket</source>
<translation>右方括号</translation>
</message>
<message>
<source>colon, semicolon, dash or ellipsis</source>
<translation>冒号、分号、破折号或省略号</translation>
</message>
<message>
<source>color: {}; text-decoration: line-through</source>
<translation>color: {0}; text-decoration: line-through</translation>
</message>
<message>
<source>column 1 must be the word's number in its sentence.</source>
<translation>第 1 列应为词在句中的序号。</translation>
</message>
<message>
<source>column 2 must hold the word.</source>
<translation>第 2 列应为词。</translation>
</message>
<message>
<source>column 7 must be the number of the word's head. Has this text been parsed?</source>
<translation>第 7 列应为该词中心词的序号。此文本做过句法分析吗？</translation>
</message>
<message>
<source>column 8 has over {:n} different labels by here.</source>
<translation>到此处为止，第 8 列已有超过 {0} 种标签。</translation>
</message>
<message>
<source>column {}</source>
<translation>column {0}</translation>
</message>
<message>
<source>column {} should hold a word or a phrase, and is empty.</source>
<translation>{0} 列应为词或短语，却是空的。</translation>
</message>
<message>
<source>column “{}” may say that some pairs are not related. Remove those, or read them all with --column related={}.</source>
<translation>“{0}”列可能表示某些词对并不相关。请删去这些词对，或用 --column related={1} 全部读入。</translation>
</message>
<message>
<source>columns read</source>
<translation>columns read</translation>
</message>
<message>
<source>comes from the encoder</source>
<translation>来自编码器</translation>
</message>
<message>
<source>comma</source>
<translation>逗号</translation>
</message>
<message>
<source>common noun</source>
<translation>普通名词</translation>
</message>
<message>
<source>compound</source>
<translation>复合词</translation>
</message>
<message>
<source>compound literalness</source>
<translation>复合词字面程度</translation>
</message>
<message>
<source>computer virus</source>
<translation>computer virus</translation>
</message>
<message>
<source>conjunction of several words</source>
<translation>多词连词</translation>
</message>
<message>
<source>coordinated verb compound</source>
<translation>并列式复合动词</translation>
</message>
<message>
<source>coordinating conjunction</source>
<translation>并列连词</translation>
</message>
<message>
<source>coordination of unlike phrases</source>
<translation>异类短语的并列</translation>
</message>
<message>
<source>copula (是)</source>
<translation>系词（是）</translation>
</message>
<message>
<source>corpus</source>
<translation>语料库</translation>
</message>
<message>
<source>corrected p</source>
<translation>校正后的 p</translation>
</message>
<message>
<source>cosine</source>
<translation>余弦</translation>
</message>
<message>
<source>cosine with the mean</source>
<translation>cosine with the mean</translation>
</message>
<message>
<source>count</source>
<translation>词频</translation>
</message>
<message>
<source>currency sign</source>
<translation>货币符号</translation>
</message>
<message>
<source>dark hair</source>
<translation>dark hair</translation>
</message>
<message>
<source>data set</source>
<translation>数据集</translation>
</message>
<message>
<source>dependencies</source>
<translation>依存树库</translation>
</message>
<message>
<source>determiner</source>
<translation>限定词</translation>
</message>
<message>
<source>determiner phrase</source>
<translation>限定词短语</translation>
</message>
<message>
<source>dimensions</source>
<translation>维数</translation>
</message>
<message>
<source>disfluency</source>
<translation>不流利成分</translation>
</message>
<message>
<source>distance between two senses</source>
<translation>distance between two senses</translation>
</message>
<message>
<source>distil needs an encoder. Get one by Get data, or name one: --from {}</source>
<translation>蒸馏需要编码器。请通过“获取数据”下载，或指定一个：--from {0}</translation>
</message>
<message>
<source>document</source>
<translation>文档</translation>
</message>
<message>
<source>documents</source>
<translation>文档</translation>
</message>
<message>
<source>does not say how it pools its tokens</source>
<translation>没有说明如何池化词元</translation>
</message>
<message>
<source>dog bites man</source>
<translation>dog bites man</translation>
</message>
<message>
<source>done</source>
<translation>已完成</translation>
</message>
<message>
<source>embedded passage</source>
<translation>嵌入的段落</translation>
</message>
<message>
<source>emoticon</source>
<translation>表情符号</translation>
</message>
<message>
<source>encoder</source>
<translation>编码器</translation>
</message>
<message>
<source>encoding</source>
<translation>编码</translation>
</message>
<message>
<source>encoding: {}</source>
<translation>编码：{0}</translation>
</message>
<message>
<source>end of a spoken unit</source>
<translation>口语单位的结尾</translation>
</message>
<message>
<source>epochs</source>
<translation>轮数</translation>
</message>
<message>
<source>existential “there”</source>
<translation>表存在的 there</translation>
</message>
<message>
<source>expected a column of texts and a column of labels, with commas or tabs between them.</source>
<translation>应有一列文本和一列标签，以逗号或制表符分隔。</translation>
</message>
<message>
<source>expected two words and one of {}.</source>
<translation>应为两个词加上 {0} 之一。</translation>
</message>
<message>
<source>explore completions</source>
<translation>explore completions</translation>
</message>
<message>
<source>failed</source>
<translation>失败</translation>
</message>
<message>
<source>fastText Chinese</source>
<translation>fastText 中文</translation>
</message>
<message>
<source>fastText English</source>
<translation>fastText 英语</translation>
</message>
<message>
<source>fastText model</source>
<translation>fastText 模型</translation>
</message>
<message>
<source>file</source>
<translation>文件</translation>
</message>
<message>
<source>files</source>
<translation>文件</translation>
</message>
<message>
<source>filler</source>
<translation>填充语</translation>
</message>
<message>
<source>find has no option “{}”.</source>
<translation>find 没有“{0}”这个选项。</translation>
</message>
<message>
<source>first</source>
<translation>第一项</translation>
</message>
<message>
<source>first word</source>
<translation>第一个词</translation>
</message>
<message>
<source>first-word</source>
<translation>第一个词</translation>
</message>
<message>
<source>folder</source>
<translation>文件夹</translation>
</message>
<message>
<source>foreign word</source>
<translation>外文词</translation>
</message>
<message>
<source>format</source>
<translation>格式</translation>
</message>
<message>
<source>fragment</source>
<translation>片段</translation>
</message>
<message>
<source>gensim saved its vectors in {}. Put that file beside this one.</source>
<translation>gensim 把向量保存在 {0} 中。请把该文件放在此文件旁边。</translation>
</message>
<message>
<source>group</source>
<translation>分组</translation>
</message>
<message>
<source>has no file “{}”</source>
<translation>中没有文件“{0}”</translation>
</message>
<message>
<source>has no pair with both words in</source>
<translation>没有两个词都在空间中的词对</translation>
</message>
<message>
<source>has {}, but {} has {}.</source>
<translation>有 {0!t}，但 {1} 有 {2!t}。</translation>
</message>
<message>
<source>head of a complex noun phrase</source>
<translation>复杂名词短语的中心语</translation>
</message>
<message>
<source>heading</source>
<translation>小标题</translation>
</message>
<message>
<source>held-out phrases</source>
<translation>留出的短语</translation>
</message>
<message>
<source>hf:OWNER/MODEL, or a model's folder. Auto is the space's own, or else MiniLM for its language.</source>
<translation>hf:OWNER/MODEL，或模型所在的文件夹。auto 取空间自带的编码器，否则取适合其语言的 MiniLM。</translation>
</message>
<message>
<source>holds no numbers</source>
<translation>没有数字</translation>
</message>
<message>
<source>holds {} files</source>
<translation>含有 {0} 个文件</translation>
</message>
<message>
<source>huffman path</source>
<translation>huffman path</translation>
</message>
<message>
<source>hypernym</source>
<translation>上位</translation>
</message>
<message>
<source>hyphen</source>
<translation>连字符</translation>
</message>
<message>
<source>hyponym</source>
<translation>下位</translation>
</message>
<message>
<source>import tab</source>
<translation>import tab</translation>
</message>
<message>
<source>in {}</source>
<translation>in {0}</translation>
</message>
<message>
<source>incomplete utterance</source>
<translation>不完整的话语</translation>
</message>
<message>
<source>incomplete word</source>
<translation>不完整的词</translation>
</message>
<message>
<source>interjection</source>
<translation>叹词</translation>
</message>
<message>
<source>interjection phrase</source>
<translation>感叹语</translation>
</message>
<message>
<source>is built from subwords</source>
<translation>由子词构成</translation>
</message>
<message>
<source>is clear</source>
<translation>差异显著</translation>
</message>
<message>
<source>is empty</source>
<translation>是空的</translation>
</message>
<message>
<source>is outside any tree</source>
<translation>不在任何树中</translation>
</message>
<message>
<source>is the first row, “{}”, a header or data?</source>
<translation>第一行“{0}”是表头还是数据？</translation>
</message>
<message>
<source>is the label “{}” positive or negative? Use positive, neutral and negative, or numbers, or just two labels.</source>
<translation>标签“{0}”是积极还是消极？请使用 positive、neutral 和 negative，或数字，或只用两种标签。</translation>
</message>
<message>
<source>is “{}” the number {}?</source>
<translation>“{0}”表示的是哪个数：{1}？</translation>
</message>
<message>
<source>it changed while it was read</source>
<translation>读取过程中文件被改动</translation>
</message>
<message>
<source>it is not a single word of this text</source>
<translation>它不是此文本中的单个词</translation>
</message>
<message>
<source>item</source>
<translation>项目</translation>
</message>
<message>
<source>its method is unknown</source>
<translation>它的方法未知</translation>
</message>
<message>
<source>its parts have unequal lengths</source>
<translation>各部分的长度不一致</translation>
</message>
<message>
<source>its subwords do not fit its words</source>
<translation>它的子词与词不符</translation>
</message>
<message>
<source>its words could be those of {}. Name one (--words FILE).</source>
<translation>它的词可能来自 {0}。请指定一个（--words FILE）。</translation>
</message>
<message>
<source>its {} do not fit its matrix of {}.</source>
<translation>它的 {0!t}与形状为 {1} 的矩阵不符。</translation>
</message>
<message>
<source>join needs two or more spaces.</source>
<translation>合并需要两个或更多的空间。</translation>
</message>
<message>
<source>join_passes was ignored: joining words would break their dependency trees.</source>
<translation>已忽略“合词轮数”：合并词会破坏依存树。</translation>
</message>
<message>
<source>keep parser</source>
<translation>keep parser</translation>
</message>
<message>
<source>keep pasted text</source>
<translation>keep pasted text</translation>
</message>
<message>
<source>label</source>
<translation>标签</translation>
</message>
<message>
<source>labelled texts</source>
<translation>带标签的文本</translation>
</message>
<message>
<source>labelled texts (a CSV file or a sentiment treebank)</source>
<translation>带标签的文本（CSV 文件或情感树库）</translation>
</message>
<message>
<source>left out</source>
<translation>略去</translation>
</message>
<message>
<source>left out for want of a translation: line {}{}.</source>
<translation>因缺少译文而略去的行：{0}{1}。</translation>
</message>
<message>
<source>left out the page “{}”{}, with over {} tags or brackets that are never closed.</source>
<translation>已略去页面“{0}”{1!t}，其中有超过 {2} 个未闭合的标签或括号。</translation>
</message>
<message>
<source>left out {:n} unreadable character{}.</source>
<translation>已略去 {0} 个无法读取的字符{1:.0}。</translation>
</message>
<message>
<source>lesson</source>
<translation>课例</translation>
</message>
<message>
<source>lexicon</source>
<translation>词典</translation>
</message>
<message>
<source>likeness to its words</source>
<translation>与其组成词的相似度</translation>
</message>
<message>
<source>list item marker</source>
<translation>列表项标记</translation>
</message>
<message>
<source>list marker with its punctuation</source>
<translation>列表标记及其标点</translation>
</message>
<message>
<source>lists of related words, or a WordNet folder</source>
<translation>相关词的词表，或 WordNet 文件夹</translation>
</message>
<message>
<source>localiser (上, 里)</source>
<translation>方位词（上、里）</translation>
</message>
<message>
<source>loss</source>
<translation>损失</translation>
</message>
<message>
<source>loss {:n},</source>
<translation>损失 {0}，</translation>
</message>
<message>
<source>man bites dog</source>
<translation>man bites dog</translation>
</message>
<message>
<source>material left unanalysed</source>
<translation>未分析的成分</translation>
</message>
<message>
<source>may be chance</source>
<translation>可能出于偶然</translation>
</message>
<message>
<source>mean</source>
<translation>平均</translation>
</message>
<message>
<source>mean reciprocal rank</source>
<translation>平均倒数排名</translation>
</message>
<message>
<source>mean vector subtracted</source>
<translation>已减去均值向量</translation>
</message>
<message>
<source>mean vectors</source>
<translation>平均向量</translation>
</message>
<message>
<source>measure word</source>
<translation>量词</translation>
</message>
<message>
<source>modal verb</source>
<translation>情态动词</translation>
</message>
<message>
<source>modifier of a noun that is not a full phrase</source>
<translation>不构成完整短语的名词修饰语</translation>
</message>
<message>
<source>modifier that ends in 地</source>
<translation>以“地”结尾的修饰语</translation>
</message>
<message>
<source>modifier that ends in 的</source>
<translation>以“的”结尾的修饰语</translation>
</message>
<message>
<source>module 'phrasescope' has no attribute '{}'</source>
<translation>module 'phrasescope' has no attribute '{0}'</translation>
</message>
<message>
<source>more word</source>
<translation>more word</translation>
</message>
<message>
<source>n vn an ng l j s</source>
<translation>n vn an ng l j s</translation>
</message>
<message>
<source>needs a bracket and a tag of its own, as in (NN dog)</source>
<translation>需要自己的括号和词性，例如 (NN dog)</translation>
</message>
<message>
<source>negative</source>
<translation>消极</translation>
</message>
<message>
<source>negative|very negative|neg|bad|false|no|-|负面|负向|消极|差评|贬义|负</source>
<translation>negative|very negative|neg|bad|false|no|-|负面|负向|消极|差评|贬义|负</translation>
</message>
<message>
<source>neutral</source>
<translation>中性</translation>
</message>
<message>
<source>no column can be the {}. {}</source>
<translation>没有哪一列可以作为“{0!t}”。{1!t}</translation>
</message>
<message>
<source>no column holds vectors.</source>
<translation>没有哪一列是向量。</translation>
</message>
<message>
<source>no compound has a rating as a whole.</source>
<translation>没有任何复合词带有整体评分。</translation>
</message>
<message>
<source>no label</source>
<translation>没有标签</translation>
</message>
<message>
<source>no node is sure to be named {} here. Name one first: NP{}.</source>
<translation>此处不能确定有名为 {0} 的节点。请先命名：NP{1}。</translation>
</message>
<message>
<source>no row has a rating.</source>
<translation>没有任何一行带有评分。</translation>
</message>
<message>
<source>no score</source>
<translation>没有得分</translation>
</message>
<message>
<source>no space is left on the disk that holds {}.</source>
<translation>{0} 所在的磁盘已满。</translation>
</message>
<message>
<source>no vector in this file has a word.</source>
<translation>此文件中的向量都没有对应的词。</translation>
</message>
<message>
<source>no word</source>
<translation>零个词</translation>
</message>
<message>
<source>node accuracy</source>
<translation>节点准确率</translation>
</message>
<message>
<source>noise</source>
<translation>噪声</translation>
</message>
<message>
<source>nominal modifier within a noun phrase</source>
<translation>名词短语内的名词性修饰语</translation>
</message>
<message>
<source>not saved</source>
<translation>未保存</translation>
</message>
<message>
<source>not used</source>
<translation>未使用</translation>
</message>
<message>
<source>noun</source>
<translation>名词</translation>
</message>
<message>
<source>noun modifier that is not a noun</source>
<translation>非名词性的名词修饰语</translation>
</message>
<message>
<source>noun phrase</source>
<translation>名词短语</translation>
</message>
<message>
<source>noun, plural</source>
<translation>复数名词</translation>
</message>
<message>
<source>noun, singular or mass</source>
<translation>单数或不可数名词</translation>
</message>
<message>
<source>noun-noun</source>
<translation>名词–名词</translation>
</message>
<message>
<source>nounnoun compoundnoun nouncompound nn 名名 名词名词</source>
<translation>nounnoun compoundnoun nouncompound nn 名名 名词名词</translation>
</message>
<message>
<source>nr nrt nrfg ns nt nz</source>
<translation>nr nrt nrfg ns nt nz</translation>
</message>
<message>
<source>of these</source>
<translation>其中</translation>
</message>
<message>
<source>on the same text</source>
<translation>使用相同的文本</translation>
</message>
<message>
<source>one of {}</source>
<translation>{0} 之一</translation>
</message>
<message>
<source>one sense, which needs no number</source>
<translation>一个义项，无须编号</translation>
</message>
<message>
<source>one word</source>
<translation>一个词</translation>
</message>
<message>
<source>only a .space file can hold a word as long as {}.</source>
<translation>只有 .space 文件能保存像 {0} 这么长的词。</translation>
</message>
<message>
<source>only a .space file can hold more than {:n} dimensions.</source>
<translation>只有 .space 文件能保存超过 {0} 维的向量。</translation>
</message>
<message>
<source>onomatopoeia</source>
<translation>拟声词</translation>
</message>
<message>
<source>open space</source>
<translation>open space</translation>
</message>
<message>
<source>opening bracket</source>
<translation>左括号</translation>
</message>
<message>
<source>opening quotation mark</source>
<translation>左引号</translation>
</message>
<message>
<source>opening square bracket</source>
<translation>左方括号</translation>
</message>
<message>
<source>operator</source>
<translation>算子</translation>
</message>
<message>
<source>or as</source>
<translation>or as</translation>
</message>
<message>
<source>or more</source>
<translation>及以上</translation>
</message>
<message>
<source>ordinal number</source>
<translation>序数词</translation>
</message>
<message>
<source>other material</source>
<translation>其他成分</translation>
</message>
<message>
<source>other particle (所, 以)</source>
<translation>其他助词（所、以）</translation>
</message>
<message>
<source>other punctuation, or an emoticon</source>
<translation>其他标点或表情符号</translation>
</message>
<message>
<source>other uses</source>
<translation>其他用例</translation>
</message>
<message>
<source>p: paired bootstrap against {}</source>
<translation>p：与 {0} 的配对自助法检验</translation>
</message>
<message>
<source>pairs</source>
<translation>词对数</translation>
</message>
<message>
<source>parallel</source>
<translation>平行文本</translation>
</message>
<message>
<source>parallel text</source>
<translation>平行文本</translation>
</message>
<message>
<source>paraphrase-multilingual-MiniLM-L12-v2</source>
<translation>paraphrase-multilingual-MiniLM-L12-v2</translation>
</message>
<message>
<source>parenthetical</source>
<translation>插入语</translation>
</message>
<message>
<source>parsed sentences (CoNLL-U)</source>
<translation>已做句法分析的句子（CoNLL-U）</translation>
</message>
<message>
<source>parser</source>
<translation>分析器</translation>
</message>
<message>
<source>part of a word that was split</source>
<translation>被拆开的词的一部分</translation>
</message>
<message>
<source>partial {}</source>
<translation>不完整的{0!t}</translation>
</message>
<message>
<source>particle</source>
<translation>小品词</translation>
</message>
<message>
<source>particle of a phrasal verb</source>
<translation>短语动词的小品词</translation>
</message>
<message>
<source>partly predicted</source>
<translation>部分靠预测补上</translation>
</message>
<message>
<source>people</source>
<translation>人工</translation>
</message>
<message>
<source>personal pronoun</source>
<translation>人称代词</translation>
</message>
<message>
<source>phrase</source>
<translation>短语</translation>
</message>
<message>
<source>phrase similarity</source>
<translation>短语相似度</translation>
</message>
<message>
<source>phrase that ends in a localiser (桌子上)</source>
<translation>方位词短语（桌子上）</translation>
</message>
<message>
<source>phrases</source>
<translation>短语</translation>
</message>
<message>
<source>phrasescope workspace</source>
<translation>phrasescope workspace</translation>
</message>
<message>
<source>pools by {}, which Phrasescope cannot do</source>
<translation>使用 {0} 池化，Phrasescope 不支持</translation>
</message>
<message>
<source>positive</source>
<translation>积极</translation>
</message>
<message>
<source>positive|very positive|pos|good|true|yes|+|正面|正向|积极|好评|褒义|正</source>
<translation>positive|very positive|pos|good|true|yes|+|正面|正向|积极|好评|褒义|正</translation>
</message>
<message>
<source>possessive ending</source>
<translation>所有格词尾</translation>
</message>
<message>
<source>possessive or associative 的</source>
<translation>表领属或关联的“的”</translation>
</message>
<message>
<source>possessive pronoun</source>
<translation>物主代词</translation>
</message>
<message>
<source>possessive wh-pronoun (whose)</source>
<translation>疑问物主代词（whose）</translation>
</message>
<message>
<source>potential form, with 得 or 不</source>
<translation>带“得”或“不”的可能式</translation>
</message>
<message>
<source>pound sign</source>
<translation>英镑符号</translation>
</message>
<message>
<source>precision</source>
<translation>精确率</translation>
</message>
<message>
<source>predeterminer (all the)</source>
<translation>前置限定词（all the）</translation>
</message>
<message>
<source>predicative adjective</source>
<translation>谓语形容词</translation>
</message>
<message>
<source>preposition</source>
<translation>介词</translation>
</message>
<message>
<source>preposition or subordinating conjunction</source>
<translation>介词或从属连词</translation>
</message>
<message>
<source>prepositional phrase</source>
<translation>介词短语</translation>
</message>
<message>
<source>projection</source>
<translation>投影方法</translation>
</message>
<message>
<source>pronoun</source>
<translation>代词</translation>
</message>
<message>
<source>proper noun</source>
<translation>专有名词</translation>
</message>
<message>
<source>proper noun, plural</source>
<translation>复数专有名词</translation>
</message>
<message>
<source>proper noun, singular</source>
<translation>单数专有名词</translation>
</message>
<message>
<source>punctuation</source>
<translation>标点</translation>
</message>
<message>
<source>punctuation that ends a sentence</source>
<translation>句末标点</translation>
</message>
<message>
<source>python -m spacy download {}</source>
<translation>python -m spacy download {0}</translation>
</message>
<message>
<source>quantifier phrase</source>
<translation>数量短语</translation>
</message>
<message>
<source>question with a wh-word</source>
<translation>特殊疑问句</translation>
</message>
<message>
<source>rank in the other</source>
<translation>rank in the other</translation>
</message>
<message>
<source>rank {:n}</source>
<translation>排名 {0}</translation>
</message>
<message>
<source>rating</source>
<translation>评分</translation>
</message>
<message>
<source>ratings</source>
<translation>评分</translation>
</message>
<message>
<source>read as {}. {}</source>
<translation>已按 {0} 读取。{1!t}</translation>
</message>
<message>
<source>read with</source>
<translation>读取方式</translation>
</message>
<message>
<source>recall</source>
<translation>召回率</translation>
</message>
<message>
<source>red (wine glass)</source>
<translation>red (wine glass)</translation>
</message>
<message>
<source>red tape</source>
<translation>red tape</translation>
</message>
<message>
<source>red wine</source>
<translation>red wine</translation>
</message>
<message>
<source>reduced relative clause</source>
<translation>简化关系从句</translation>
</message>
<message>
<source>related</source>
<translation>相关词</translation>
</message>
<message>
<source>relatedness score</source>
<translation>relatedness score</translation>
</message>
<message>
<source>relation</source>
<translation>关系</translation>
</message>
<message>
<source>relation must be one of {}, or one for each of the lists, not “{}”.</source>
<translation>“关系”应为 {0} 之一，或为每个词表各写一个，而不是“{1}”。</translation>
</message>
<message>
<source>remark on the text</source>
<translation>对文本的说明</translation>
</message>
<message>
<source>resultative or directional verb compound</source>
<translation>动结式或动趋式</translation>
</message>
<message>
<source>right-branching f1</source>
<translation>右分支基线 F1</translation>
</message>
<message>
<source>role {}</source>
<translation>角色 {0}</translation>
</message>
<message>
<source>root accuracy</source>
<translation>根节点准确率</translation>
</message>
<message>
<source>row {:n} holds a value that is not a finite number.</source>
<translation>第 {0} 行含有非有限的数值。</translation>
</message>
<message>
<source>running</source>
<translation>进行中</translation>
</message>
<message>
<source>save elsewhere</source>
<translation>save elsewhere</translation>
</message>
<message>
<source>scored in</source>
<translation>计分所用空间</translation>
</message>
<message>
<source>sd|std|st\.? ?dev|standard deviation|标准差</source>
<translation>sd|std|st\.? ?dev|standard deviation|标准差</translation>
</message>
<message>
<source>second</source>
<translation>第二项</translation>
</message>
<message>
<source>second word</source>
<translation>第二个词</translation>
</message>
<message>
<source>second-word</source>
<translation>第二个词</translation>
</message>
<message>
<source>seconds</source>
<translation>秒数</translation>
</message>
<message>
<source>section</source>
<translation>类别</translation>
</message>
<message>
<source>seen in the corpus</source>
<translation>从语料库中观测</translation>
</message>
<message>
<source>semgcn takes up to {:n} dimensions, not {:n}. Start from a space with fewer, or use retrofit.</source>
<translation>semgcn 最多支持 {0} 维，而不是 {1} 维。请从维数更少的空间开始，或使用 retrofit。</translation>
</message>
<message>
<source>sentence-final particle (吗, 吧)</source>
<translation>句末语气词（吗、吧）</translation>
</message>
<message>
<source>set neutral to the number that parts negative labels from positive ones.</source>
<translation>把“中性值”设为区分消极与积极标签的数。</translation>
</message>
<message>
<source>shape {}</source>
<translation>shape {0}</translation>
</message>
<message>
<source>share of neighbours lost</source>
<translation>share of neighbours lost</translation>
</message>
<message>
<source>shares no word with</source>
<translation>与空间没有共同的词</translation>
</message>
<message>
<source>sheet</source>
<translation>工作表</translation>
</message>
<message>
<source>sheet: {}</source>
<translation>工作表：{0}</translation>
</message>
<message>
<source>simple clause</source>
<translation>简单小句</translation>
</message>
<message>
<source>small elephant</source>
<translation>small elephant</translation>
</message>
<message>
<source>spaCy cannot load the model “{}”. In Phrasescope's Python environment, run “{}”.</source>
<translation>spaCy 无法加载模型“{0}”。请在 Phrasescope 的 Python 环境中运行“{1}”。</translation>
</message>
<message>
<source>spaCy's model “{}” has no dependency parser. Set spacy_model to another.</source>
<translation>spaCy 模型“{0}”没有依存分析器。请换一个模型。</translation>
</message>
<message>
<source>space</source>
<translation>空间</translation>
</message>
<message>
<source>space station</source>
<translation>space station</translation>
</message>
<message>
<source>stopped</source>
<translation>已停止</translation>
</message>
<message>
<source>stopped early</source>
<translation>提前停止</translation>
</message>
<message>
<source>subordinate clause</source>
<translation>从句</translation>
</message>
<message>
<source>subordinating conjunction</source>
<translation>从属连词</translation>
</message>
<message>
<source>symbol</source>
<translation>符号</translation>
</message>
<message>
<source>synonym</source>
<translation>同义</translation>
</message>
<message>
<source>tagging</source>
<translation>词性准确率</translation>
</message>
<message>
<source>taught trees</source>
<translation>示教的树</translation>
</message>
<message>
<source>temporal noun</source>
<translation>时间名词</translation>
</message>
<message>
<source>tested against</source>
<translation>检验对象</translation>
</message>
<message>
<source>text</source>
<translation>文本</translation>
</message>
<message>
<source>text8</source>
<translation>text8</translation>
</message>
<message>
<source>texts</source>
<translation>文本数</translation>
</message>
<message>
<source>the checksum of {} is wrong</source>
<translation>{0} 的校验和不符</translation>
</message>
<message>
<source>the column {} {}. Fill it, or choose others with --column.</source>
<translation>{0} 列{1!t}。请填好它，或用 --column 另选其他列。</translation>
</message>
<message>
<source>the compressed data is damaged or cut short ({}).</source>
<translation>压缩数据已损坏或不完整（{0}）。</translation>
</message>
<message>
<source>the data is damaged after word {:n}.</source>
<translation>第 {0} 个词之后的数据已损坏。</translation>
</message>
<message>
<source>the dictionary of this fastText model is damaged or cut short.</source>
<translation>此 fastText 模型的词表已损坏或不完整。</translation>
</message>
<message>
<source>the ending picks the format. Use {}.</source>
<translation>格式由扩展名决定。请使用 {0}。</translation>
</message>
<message>
<source>the file ends before the {:n} rows that its header promises.</source>
<translation>文件不足文件头所声明的 {0} 行。</translation>
</message>
<message>
<source>the file ends inside word {:n} of {:n}. It is cut short.</source>
<translation>文件在第 {0} 个词（共 {1} 个）中间结束，不完整。</translation>
</message>
<message>
<source>the file is cut short inside its last number: {} lacks the {} decimals of the others. Fetch the file again or, if that number is right, end its line.</source>
<translation>文件在最后一个数中间中断：{0} 不像其他数那样有 {1} 位小数。请重新获取文件；若该数无误，请在行末加上换行符。</translation>
</message>
<message>
<source>the file is empty.</source>
<translation>文件是空的。</translation>
</message>
<message>
<source>the file's name does not say which one relation it lists. Name it synonyms, antonyms, hypernyms or hyponyms, or set relation.</source>
<translation>从文件名看不出它列的是哪一种关系。请命名为 synonyms、antonyms、hypernyms 或 hyponyms，或设置“关系”。</translation>
</message>
<message>
<source>the head word</source>
<translation>中心词</translation>
</message>
<message>
<source>the header does not fit the file size: {} in {:n} dimensions take {}, and the file has {}. It is cut short or damaged.</source>
<translation>文件头与文件大小不符：{0!t}、{1} 维需要 {2}，而文件只有 {3}。文件不完整或已损坏。</translation>
</message>
<message>
<source>the header of this NumPy file is damaged.</source>
<translation>此 NumPy 文件的文件头已损坏。</translation>
</message>
<message>
<source>the header of this fastText model is damaged.</source>
<translation>此 fastText 模型的文件头已损坏。</translation>
</message>
<message>
<source>the header says {:n} dimensions, but the last index is {:n}.</source>
<translation>文件头声明有 {0} 维，但最大的索引是 {1}。</translation>
</message>
<message>
<source>the header says {:n} values a word, but the rows have {:n}.</source>
<translation>文件头声明每个词有 {0} 个值，但各行有 {1} 个。</translation>
</message>
<message>
<source>the label {:n} is off the scale of {:n} to {:n} that nearly all others are on. Correct or remove it, or {}</source>
<translation>标签 {0} 不在其他标签几乎都遵循的 {1} 到 {2} 量表内。请改正或删除它，或{3!t}</translation>
</message>
<message>
<source>the names of the dimensions</source>
<translation>各维度的名称</translation>
</message>
<message>
<source>the rating “{}” in column {} is not a number.</source>
<translation>{1} 列中的评分“{0}”不是数字。</translation>
</message>
<message>
<source>the rules are incomplete or out of order</source>
<translation>规则不完整或顺序有误</translation>
</message>
<message>
<source>the senses #1 to #{}</source>
<translation>义项 #1 至 #{0}</translation>
</message>
<message>
<source>the separator</source>
<translation>分隔符</translation>
</message>
<message>
<source>the text is garbled from “{}” on. Set encoding, or save all of it as UTF-8.</source>
<translation>文本从“{0}”起出现乱码。请设置编码，或把全文另存为 UTF-8。</translation>
</message>
<message>
<source>the tree that starts here is never closed. Add the missing “)”.</source>
<translation>从这里开始的树没有闭合。请补上缺少的“)”。</translation>
</message>
<message>
<source>the tree that starts here is over {} levels deep, or is never closed.</source>
<translation>从这里开始的树超过 {0} 层，或没有闭合。</translation>
</message>
<message>
<source>the vector of word {:n}, {}, holds a value that is not a finite number.</source>
<translation>第 {0} 个词 {1} 的向量含有非有限的数值。</translation>
</message>
<message>
<source>the vector of {}</source>
<translation>{0} 的向量</translation>
</message>
<message>
<source>the vector of {} holds a value that is not a finite number.</source>
<translation>{0} 的向量含有非有限的数值。</translation>
</message>
<message>
<source>the vector of {} is not finite.</source>
<translation>{0} 的向量含有非有限的数值。</translation>
</message>
<message>
<source>the whole sentence</source>
<translation>整个句子</translation>
</message>
<message>
<source>the word “to”</source>
<translation>单词 to</translation>
</message>
<message>
<source>the words and their vectors differ in number</source>
<translation>词与向量的数量不一致</translation>
</message>
<message>
<source>the workbook is empty.</source>
<translation>工作簿是空的。</translation>
</message>
<message>
<source>there are no analogies here: rows of four words, such as “man king woman queen”.</source>
<translation>这里没有类比题：每行应有四个词，例如“男人 国王 女人 王后”。</translation>
</message>
<message>
<source>there are no bracketed trees here, such as (S (NP (PRP She)) (VP (VBZ sings))).</source>
<translation>这里没有括号表示的树，例如 (S (NP (PRP She)) (VP (VBZ sings)))。</translation>
</message>
<message>
<source>there are no ratings here. {}</source>
<translation>这里没有评分。{0!t}</translation>
</message>
<message>
<source>there are no ratings or analogies below the header.</source>
<translation>表头下面没有评分或类比题。</translation>
</message>
<message>
<source>there are no related words here. A line holds a word, then its relatives.</source>
<translation>这里没有相关词。每行应先写一个词，再写它的相关词。</translation>
</message>
<message>
<source>there are no sentences here.</source>
<translation>这里没有句子。</translation>
</message>
<message>
<source>there is no macro {}. {}</source>
<translation>没有宏 {0}。{1!t}</translation>
</message>
<message>
<source>there is no such file or folder ({}).</source>
<translation>没有这个文件或文件夹（{0}）。</translation>
</message>
<message>
<source>there is not enough free memory. Read only its first words (--limit N).</source>
<translation>可用内存不足。请只读取开头的一部分词（--limit N）。</translation>
</message>
<message>
<source>this Wikipedia dump is damaged or cut short.</source>
<translation>此维基百科转储文件已损坏或不完整。</translation>
</message>
<message>
<source>this archive {}. Choose a member, or unpack it: {}</source>
<translation>此压缩包{0!t}。请选择其中一个文件，或先解压：{1}</translation>
</message>
<message>
<source>this array holds pickled Python objects, which could run code, so it is not opened. Save the matrix alone, with numpy.save(name, numpy.asarray(vectors, dtype='float32')).</source>
<translation>此数组含有 pickle 序列化的 Python 对象，可能执行代码，因此不予打开。请用 numpy.save(name, numpy.asarray(vectors, dtype='float32')) 单独保存矩阵。</translation>
</message>
<message>
<source>this bracket closes nothing.</source>
<translation>此括号没有对应的左括号。</translation>
</message>
<message>
<source>this fastText model has version {}. Open its .vec file instead.</source>
<translation>此 fastText 模型的版本是 {0}。请改为打开它的 .vec 文件。</translation>
</message>
<message>
<source>this fastText model holds values that are not finite numbers.</source>
<translation>此 fastText 模型含有非有限的数值。</translation>
</message>
<message>
<source>this fastText model is cut short.</source>
<translation>此 fastText 模型不完整。</translation>
</message>
<message>
<source>this fastText model is damaged: its matrix does not fit its dictionary.</source>
<translation>此 fastText 模型已损坏：矩阵与词表不符。</translation>
</message>
<message>
<source>this fastText model is quantised (.ftz). Open its .bin or .vec file instead.</source>
<translation>此 fastText 模型经过量化（.ftz）。请改为打开它的 .bin 或 .vec 文件。</translation>
</message>
<message>
<source>this file holds no vectors.</source>
<translation>此文件中没有向量。</translation>
</message>
<message>
<source>this file holds vectors but no words. Put a list with a word a line beside it, as {}_words.txt, or name one (--words FILE).</source>
<translation>此文件有向量但没有词。请在旁边放一个每行一词的词表，命名为 {0}_words.txt，或另行指定（--words FILE）。</translation>
</message>
<message>
<source>this file is damaged ({}).</source>
<translation>此文件已损坏（{0!t}）。</translation>
</message>
<message>
<source>this file is in your library, so it cannot be overwritten. Choose another name.</source>
<translation>此文件在你的资料库中，不能覆盖。请换一个名称。</translation>
</message>
<message>
<source>this file is larger than the memory that is free.</source>
<translation>此文件大于可用内存。</translation>
</message>
<message>
<source>this file is read-only.</source>
<translation>此文件是只读的。</translation>
</message>
<message>
<source>this file is too large for the free memory, and its working copy needs {} on disk. Make room in {} or {}.</source>
<translation>此文件超出可用内存，其工作副本需要 {0} 磁盘空间。请在 {1} 或 {2} 中腾出空间。</translation>
</message>
<message>
<source>this folder holds neither WordNet's data.noun nor lists of related words.</source>
<translation>此文件夹中既没有 WordNet 的 data.noun，也没有相关词的词表。</translation>
</message>
<message>
<source>this gensim file holds no word vectors. Word2Vec, FastText and KeyedVectors do.</source>
<translation>此 gensim 文件不含词向量。Word2Vec、FastText 和 KeyedVectors 才含有。</translation>
</message>
<message>
<source>this gensim file is damaged, cut short or holds no word vectors ({}).</source>
<translation>此 gensim 文件已损坏、不完整或不含词向量（{0}）。</translation>
</message>
<message>
<source>this has over {:n} keys. Save it with one object for each text.</source>
<translation>它有超过 {0} 个键。请保存为每篇文本一个对象的形式。</translation>
</message>
<message>
<source>this has {:n} lines and {} has {:n}, so they are not aligned.</source>
<translation>它有 {0} 行，而 {1} 有 {2} 行，二者没有对齐。</translation>
</message>
<message>
<source>this is a PDF file. Save its text as a plain text file.</source>
<translation>这是 PDF 文件。请把其中的文字另存为纯文本文件。</translation>
</message>
<message>
<source>this is a PyTorch file, which could run code, so it is not opened. If you trust it, load it there and export the matrix: numpy.save('vectors.npy', weights.detach().cpu().numpy())</source>
<translation>这是 PyTorch 文件，可能执行代码，因此不予打开。如果信任它，请在 PyTorch 中加载并导出矩阵：numpy.save('vectors.npy', weights.detach().cpu().numpy())</translation>
</message>
<message>
<source>this is a Python pickle that gensim did not write. It could run code, so it is not opened. If you trust it, export its vectors in Python, with numpy.save or save_word2vec_format.</source>
<translation>这是并非由 gensim 写入的 Python pickle 文件，可能执行代码，因此不予打开。如果信任它，请在 Python 中用 numpy.save 或 save_word2vec_format 导出向量。</translation>
</message>
<message>
<source>this is a binary file, not text.</source>
<translation>这是二进制文件，不是文本。</translation>
</message>
<message>
<source>this is a folder or a device. Name a file.</source>
<translation>这是文件夹或设备。请指定文件。</translation>
</message>
<message>
<source>this is a folder that holds no files.</source>
<translation>此文件夹中没有文件。</translation>
</message>
<message>
<source>this is a folder, and no model2vec model. Name a file.</source>
<translation>这是文件夹，且不是 model2vec 模型。请指定文件。</translation>
</message>
<message>
<source>this is a folder. Name a file.</source>
<translation>这是文件夹。请指定文件。</translation>
</message>
<message>
<source>this is a pipe or a device. Save its content to a file first.</source>
<translation>这是管道或设备。请先把内容保存为文件。</translation>
</message>
<message>
<source>this is a tar archive. Unpack it, and name its folder.</source>
<translation>这是 tar 归档。请解压后指定其文件夹。</translation>
</message>
<message>
<source>this is an office document. Save it as CSV or as plain text.</source>
<translation>这是办公文档。请另存为 CSV 或纯文本。</translation>
</message>
<message>
<source>this is not a Phrasescope workspace, or it is damaged.</source>
<translation>这不是 Phrasescope 工作区，或已损坏。</translation>
</message>
<message>
<source>this is not a Phrasescope {} file, or it is damaged or cut short.</source>
<translation>这不是 Phrasescope {0!t}文件，或已损坏、不完整。</translation>
</message>
<message>
<source>this is not a WordNet synset.</source>
<translation>这不是 WordNet 同义词集。</translation>
</message>
<message>
<source>this is not a matrix of numbers, but {} in the shape {}.</source>
<translation>这不是数值矩阵，而是形状为 {1} 的 {0}。</translation>
</message>
<message>
<source>this is not a vector file, a parser or text.</source>
<translation>这不是向量文件、分析器或文本。</translation>
</message>
<message>
<source>this is not a vector file. Phrasescope reads word2vec, GloVe, fastText, gensim, model2vec, Embedding Projector, CSV, Excel, .npy and .space files.</source>
<translation>这不是向量文件。Phrasescope 可读取 word2vec、GloVe、fastText、gensim、model2vec、Embedding Projector、CSV、Excel、.npy 和 .space 文件。</translation>
</message>
<message>
<source>this is not a vector file: it is a Phrasescope {}.</source>
<translation>这不是向量文件，而是 Phrasescope {0!t}。</translation>
</message>
<message>
<source>this is not a vector file: it is {}.</source>
<translation>这不是向量文件，而是{0!t}。</translation>
</message>
<message>
<source>this is not a vector file: its first line passes {:n} bytes.</source>
<translation>这不是向量文件：第一行超过了 {0} 字节。</translation>
</message>
<message>
<source>this is not a whole JSON object, such as {{"text": "…"}}{}.</source>
<translation>这不是完整的 JSON 对象，应形如 {{"text": "…"}}{0!t}。</translation>
</message>
<message>
<source>this is not a word followed by its related words.</source>
<translation>这不是“一个词后接其相关词”的形式。</translation>
</message>
<message>
<source>this is not a zip archive, so it has no member “{}”.</source>
<translation>这不是 zip 压缩包，因此其中没有“{0}”。</translation>
</message>
<message>
<source>this is not text, or part of it is not {}.</source>
<translation>这不是文本，或其中一部分不是 {0} 编码。</translation>
</message>
<message>
<source>this is not valid JSON ({}). Get the model again.</source>
<translation>这不是有效的 JSON（{0}）。请重新获取模型。</translation>
</message>
<message>
<source>this is rich text (RTF). Save it as plain text.</source>
<translation>这是富文本（RTF）。请另存为纯文本。</translation>
</message>
<message>
<source>this lexicon {} the space.{} Are they in the same language?</source>
<translation>此词典{0!t}。{1!t}二者是同一种语言吗？</translation>
</message>
<message>
<source>this list {}</source>
<translation>此词表{0!t}</translation>
</message>
<message>
<source>this looks like parallel text, but no separator was found. Give {}.</source>
<translation>这像是平行文本，但没有找到分隔符。请提供{0!t}。</translation>
</message>
<message>
<source>this model2vec model cannot be read ({}).</source>
<translation>无法读取此 model2vec 模型（{0}）。</translation>
</message>
<message>
<source>this points to a word of synset {}, which is not in the file.</source>
<translation>此处指向同义词集 {0} 中的词，但文件中没有该词集。</translation>
</message>
<message>
<source>this regular expression cannot be read: {}.</source>
<translation>无法解析此正则表达式：{0}。</translation>
</message>
<message>
<source>this row</source>
<translation>此行</translation>
</message>
<message>
<source>this row has {:n} cells where {:n} are expected.</source>
<translation>此行有 {0} 个单元格，应为 {1} 个。</translation>
</message>
<message>
<source>this row has {} cells, and others have {}.</source>
<translation>此行有 {0} 个单元格，而其他行有 {1} 个。</translation>
</message>
<message>
<source>this row has {} cells, and should have {}.</source>
<translation>此行有 {0} 个单元格，应为 {1} 个。</translation>
</message>
<message>
<source>this row has {} cells, and those above it have {}.</source>
<translation>此行有 {0} 个单元格，而上面各行有 {1} 个。</translation>
</message>
<message>
<source>this space was trained on</source>
<translation>训练此空间时所用</translation>
</message>
<message>
<source>this table has much text and few numbers.</source>
<translation>此表格文字多而数字少。</translation>
</message>
<message>
<source>this table has no rows.</source>
<translation>此表格没有数据行。</translation>
</message>
<message>
<source>this text has no label.</source>
<translation>此文本没有标签。</translation>
</message>
<message>
<source>this text has {}. Give it one, such as __label__positive.</source>
<translation>此文本{0!t}。请只给它一个，例如 __label__positive。</translation>
</message>
<message>
<source>this word's head is past the end of its sentence. Is it cut short?</source>
<translation>此词的中心词超出了句末。句子是否不完整？</translation>
</message>
<message>
<source>this word's heads run in a circle and never reach the root.</source>
<translation>此词的中心词构成了环，无法到达根节点。</translation>
</message>
<message>
<source>this workbook cannot be read ({}). Save it again, or as CSV.</source>
<translation>无法读取此工作簿（{0}）。请重新保存，或另存为 CSV。</translation>
</message>
<message>
<source>this zip archive cannot be read ({}). Unpack it first.</source>
<translation>无法读取此 zip 压缩包（{0}）。请先解压。</translation>
</message>
<message>
<source>this {} is never closed.</source>
<translation>此 {0} 没有闭合。</translation>
</message>
<message>
<source>this “)” closes nothing.</source>
<translation>此“)”没有对应的左括号。</translation>
</message>
<message>
<source>this “{}” is never closed. Add “{}”.</source>
<translation>此“{0}”没有闭合。请补上“{1}”。</translation>
</message>
<message>
<source>timed out</source>
<translation>timed out</translation>
</message>
<message>
<source>title</source>
<translation>标题</translation>
</message>
<message>
<source>tokens</source>
<translation>词次</translation>
</message>
<message>
<source>too long</source>
<translation>过长</translation>
</message>
<message>
<source>training method</source>
<translation>训练方法</translation>
</message>
<message>
<source>transcriber's code</source>
<translation>转写代码</translation>
</message>
<message>
<source>translation</source>
<translation>译文</translation>
</message>
<message>
<source>treebank</source>
<translation>树库</translation>
</message>
<message>
<source>true or false</source>
<translation>true 或 false</translation>
</message>
<message>
<source>two files, two columns, or lines with {} between the languages</source>
<translation>两个文件、两列，或用 {0} 分隔两种语言的行</translation>
</message>
<message>
<source>two or more spaces</source>
<translation>两个或更多的空间</translation>
</message>
<message>
<source>two words</source>
<translation>两个词</translation>
</message>
<message>
<source>type a pattern, such as VP &lt; (PP &lt; (IN &lt; with)).</source>
<translation>请输入模式，例如 VP &lt; (PP &lt; (IN &lt; with))。</translation>
</message>
<message>
<source>typing error</source>
<translation>输入错误</translation>
</message>
<message>
<source>ul ug uz</source>
<translation>ul ug uz</translation>
</message>
<message>
<source>unintelligible or unfinished word</source>
<translation>听不清或未说完的词</translation>
</message>
<message>
<source>unknown</source>
<translation>未知</translation>
</message>
<message>
<source>unknown or unbracketable</source>
<translation>未知或无法划分</translation>
</message>
<message>
<source>unlabelled f1</source>
<translation>无标记 F1</translation>
</message>
<message>
<source>values {}</source>
<translation>values {0}</translation>
</message>
<message>
<source>vector</source>
<translation>向量</translation>
</message>
<message>
<source>verb</source>
<translation>动词</translation>
</message>
<message>
<source>verb compound of modifier and head</source>
<translation>偏正式复合动词</translation>
</message>
<message>
<source>verb compound with a copula (看作是)</source>
<translation>带系词的复合动词（看作是）</translation>
</message>
<message>
<source>verb phrase</source>
<translation>动词短语</translation>
</message>
<message>
<source>verb, base form</source>
<translation>动词原形</translation>
</message>
<message>
<source>verb, gerund or present participle</source>
<translation>动名词或现在分词</translation>
</message>
<message>
<source>verb, past participle</source>
<translation>过去分词</translation>
</message>
<message>
<source>verb, past tense</source>
<translation>动词过去式</translation>
</message>
<message>
<source>verb, present, not third person singular</source>
<translation>动词现在时，非第三人称单数</translation>
</message>
<message>
<source>verb, present, third person singular</source>
<translation>动词现在时，第三人称单数</translation>
</message>
<message>
<source>verb-object</source>
<translation>动词–宾语</translation>
</message>
<message>
<source>verbobject verbobj verbnoun vo vn 动宾 动词名词</source>
<translation>verbobject verbobj verbnoun vo vn 动宾 动词名词</translation>
</message>
<message>
<source>very negative</source>
<translation>非常消极</translation>
</message>
<message>
<source>very positive</source>
<translation>非常积极</translation>
</message>
<message>
<source>waiting</source>
<translation>等待中</translation>
</message>
<message>
<source>warm up</source>
<translation>warm up</translation>
</message>
<message>
<source>was attached</source>
<translation>当初关联</translation>
</message>
<message>
<source>web address</source>
<translation>网址</translation>
</message>
<message>
<source>web or email address</source>
<translation>网址或电子邮箱</translation>
</message>
<message>
<source>wh-adjective phrase (how hot)</source>
<translation>疑问形容词短语（how hot）</translation>
</message>
<message>
<source>wh-adverb (when)</source>
<translation>疑问副词（when）</translation>
</message>
<message>
<source>wh-adverb phrase (why)</source>
<translation>疑问副词短语（why）</translation>
</message>
<message>
<source>wh-determiner (which)</source>
<translation>疑问限定词（which）</translation>
</message>
<message>
<source>wh-noun phrase (which book)</source>
<translation>疑问名词短语（which book）</translation>
</message>
<message>
<source>wh-prepositional phrase (of which)</source>
<translation>疑问介词短语（of which）</translation>
</message>
<message>
<source>wh-pronoun (who)</source>
<translation>疑问代词（who）</translation>
</message>
<message>
<source>what does this file hold? It can be read as {}.</source>
<translation>此文件的内容是什么？它可以按 {0} 读取。</translation>
</message>
<message>
<source>which column is the {}? It could be {}.</source>
<translation>哪一列是“{0!t}”？可能是 {1}。</translation>
</message>
<message>
<source>which sheet holds the data? It could be {}.</source>
<translation>数据在哪个工作表中？可能是 {0}。</translation>
</message>
<message>
<source>whole compound</source>
<translation>整个复合词</translation>
</message>
<message>
<source>with one word of context</source>
<translation>只用一个词作上下文</translation>
</message>
<message>
<source>without context</source>
<translation>不用上下文</translation>
</message>
<message>
<source>without labels</source>
<translation>不用标签</translation>
</message>
<message>
<source>word</source>
<translation>词</translation>
</message>
<message>
<source>word only</source>
<translation>仅词语</translation>
</message>
<message>
<source>word similarity</source>
<translation>词相似度</translation>
</message>
<message>
<source>word {}</source>
<translation>word {0}</translation>
</message>
<message>
<source>word2vec Google News</source>
<translation>word2vec Google News</translation>
</message>
<message>
<source>words</source>
<translation>词</translation>
</message>
<message>
<source>words are numbered 1, 2, 3… in each sentence. Is a line missing or doubled?</source>
<translation>每句中的词应依次编号为 1、2、3……是否有缺行或重复的行？</translation>
</message>
<message>
<source>words in the lexicon</source>
<translation>词典中的词</translation>
</message>
<message>
<source>words key</source>
<translation>words key</translation>
</message>
<message>
<source>words moved</source>
<translation>移动的词</translation>
</message>
<message>
<source>words that the speaker went on to correct</source>
<translation>说话人随后更正的词</translation>
</message>
<message>
<source>words with several senses</source>
<translation>多义词</translation>
</message>
<message>
<source>words: {:n}; phrases: {:n}</source>
<translation>词：{0}；短语：{1}</translation>
</message>
<message>
<source>yes-no question, or the body of a wh-question</source>
<translation>一般疑问句，或特殊疑问句的主体</translation>
</message>
<message>
<source>{:n} bytes</source>
<translation>{0} 字节</translation>
</message>
<message>
<source>{:n} byte{}</source>
<translation>{0} 字节{1:.0}</translation>
</message>
<message>
<source>{:n} dimension{}</source>
<translation>{0} 维{1:.0}</translation>
</message>
<message>
<source>{:n} document{}</source>
<translation>{0} 篇文档{1:.0}</translation>
</message>
<message>
<source>{:n} h</source>
<translation>{0} 小时</translation>
</message>
<message>
<source>{:n} line{}</source>
<translation>{0} 行{1:.0}</translation>
</message>
<message>
<source>{:n} match{} in {:n} of {:n} tree{}</source>
<translation>{0} 个匹配项{1:.0}，见于 {3} 棵树中的 {2} 棵{4:.0}</translation>
</message>
<message>
<source>{:n} min</source>
<translation>{0} 分钟</translation>
</message>
<message>
<source>{:n} observed phrase{}</source>
<translation>{0} 个观测短语{1:.0}</translation>
</message>
<message>
<source>{:n} of its files were not found here, or may have changed since.</source>
<translation>它的文件中有 {0} 个在本机找不到，或可能已被改动。</translation>
</message>
<message>
<source>{:n} of these have a word such as “the” in between, as training counted them.</source>
<translation>其中 {0} 处中间夹有“the”之类的词，训练时也是这样统计的。</translation>
</message>
<message>
<source>{:n} passage{}</source>
<translation>{0} 处原文{1:.0}</translation>
</message>
<message>
<source>{:n} repeated word{}</source>
<translation>{0} 个重复的词{1:.0}</translation>
</message>
<message>
<source>{:n} row{}</source>
<translation>{0} 行{1:.0}</translation>
</message>
<message>
<source>{:n} s</source>
<translation>{0} 秒</translation>
</message>
<message>
<source>{:n} times{}</source>
<translation>{0} 次{1!t}</translation>
</message>
<message>
<source>{:n} to {:n}</source>
<translation>{0} 至 {1}</translation>
</message>
<message>
<source>{:n} use{}</source>
<translation>{0} 个用例{1:.0}</translation>
</message>
<message>
<source>{:n} value{}</source>
<translation>{0} 个值{1:.0}</translation>
</message>
<message>
<source>{:n} vector{}</source>
<translation>{0} 个向量{1:.0}</translation>
</message>
<message>
<source>{:n} words on their own</source>
<translation>单独取出 {0} 个词</translation>
</message>
<message>
<source>{:n} words × {:n}</source>
<translation>{0} 词 × {1} 维</translation>
</message>
<message>
<source>{:n} word{}</source>
<translation>{0} 个词{1:.0}</translation>
</message>
<message>
<source>{} A test needs {} items, and bootstrap samples.</source>
<translation>{0!t}检验需要 {1} 项数据，并需要自助法样本。</translation>
</message>
<message>
<source>{} Add a header, or choose with --column related=NUMBER.</source>
<translation>{0!t}请添加表头，或用 --column related=NUMBER 指定。</translation>
</message>
<message>
<source>{} Close it there and try again.</source>
<translation>{0!t}请在那里关闭它后重试。</translation>
</message>
<message>
<source>{} Close it there, or choose another name.</source>
<translation>{0!t}请在那里关闭它，或换一个名称。</translation>
</message>
<message>
<source>{} If it is one language, set parallel to false.</source>
<translation>{0!t}如果只有一种语言，请把“平行文本”设为 false。</translation>
</message>
<message>
<source>{} If neither is a translation, set parallel to false.</source>
<translation>{0!t}如果都不是译文，请把“平行文本”设为 false。</translation>
</message>
<message>
<source>{} It is kept as {}.</source>
<translation>{0!t}它已另存为 {1}。</translation>
</message>
<message>
<source>{} It is unchanged, and the new version is beside it, as {}.</source>
<translation>{0!t}它保持不变，新版本已保存在旁边，名为 {1}。</translation>
</message>
<message>
<source>{} Lower learning_rate.</source>
<translation>{0!t}请降低学习率。</translation>
</message>
<message>
<source>{} Name several between commas, or as a range: vector={}</source>
<translation>{0!t}多列可用逗号分隔，或写成范围：vector={1}</translation>
</message>
<message>
<source>{} Put its sentences in quotes.</source>
<translation>{0!t}请给其中的句子加上引号。</translation>
</message>
<message>
<source>{} Put quotes around a cell that holds the separator.</source>
<translation>{0!t}含有分隔符的单元格须加引号。</translation>
</message>
<message>
<source>{} Save it as UTF-8, or choose its encoding.</source>
<translation>{0!t}请另存为 UTF-8，或指定它的编码。</translation>
</message>
<message>
<source>{} Say so under “How it is read…” in the library's menu.</source>
<translation>{0!t}请在资料库菜单的“读取方式…”中指明。</translation>
</message>
<message>
<source>{} This {}: {} to {}, p {}.</source>
<translation>{0!t}{1!t}：{2} 至 {3}，p {4!t}。</translation>
</message>
<message>
<source>{} answered with error {}. {}</source>
<translation>{0} 返回错误 {1}。{2!t}</translation>
</message>
<message>
<source>{} answered {}, without the whole file.</source>
<translation>{0} 返回 {1}，但没有给出完整的文件。</translation>
</message>
<message>
<source>{} can only compose phrases of the same length together.</source>
<translation>{0!t}算子只能同时组合长度相同的短语。</translation>
</message>
<message>
<source>{} can read fewer than two of these words. Choose one for their language.</source>
<translation>这些词中 {0} 能读取的不足两个。请选择适合其语言的编码器。</translation>
</message>
<message>
<source>{} cannot be compared with observed phrases. Try additive.</source>
<translation>{0!t}算子的结果无法与观测短语比较。请试试加法。</translation>
</message>
<message>
<source>{} cannot be loaded ({}). Get the model again.</source>
<translation>无法加载 {0}（{1}）。请重新获取模型。</translation>
</message>
<message>
<source>{} cannot be reached. Check the network connection.</source>
<translation>无法连接 {0}。请检查网络。</translation>
</message>
<message>
<source>{} cannot be written</source>
<translation>{0} 不可写入</translation>
</message>
<message>
<source>{} cannot be written, so what you add or train is kept in {}, which the system may clear. Save a copy of what you want to keep.</source>
<translation>{0} 不可写入，因此你添加或训练的内容保存在 {1}，系统可能会清除它。需要保留的内容请另存副本。</translation>
</message>
<message>
<source>{} cannot read this space's words. Choose one for their language.</source>
<translation>{0} 无法读取此空间的词。请选择适合其语言的编码器。</translation>
</message>
<message>
<source>{} could not be downloaded ({}). Check the connection and the free space, or name the folder of a copy.</source>
<translation>无法下载 {0}（{1}）。请检查网络连接和剩余空间，或指定已有副本的文件夹。</translation>
</message>
<message>
<source>{} covers {} of the {:n} items of {}, too few to score.</source>
<translation>{0} 只覆盖 {3} 的 {2} 项中的 {1} 项，太少，无法计分。</translation>
</message>
<message>
<source>{} did not say how long the file is, so it may be cut short, and was discarded. Try another network, or save {} with a browser and open that.</source>
<translation>{0} 没有给出文件长度，文件可能不完整，已丢弃。请换一个网络，或用浏览器保存 {1} 后再打开。</translation>
</message>
<message>
<source>{} differs from the text that {}. The passages show it as it is now.</source>
<translation>{0} 与{1!t}的文本不同。原文按现在的内容显示。</translation>
</message>
<message>
<source>{} does not start from another space. Leave out --from.</source>
<translation>{0} 不从其他空间开始。请去掉 --from。</translation>
</message>
<message>
<source>{} failed to run ({}). Choose another model.</source>
<translation>{0} 运行失败（{1}）。请选择其他模型。</translation>
</message>
<message>
<source>{} fewer than {} documents, so the text was cut into blocks of about {:n} words. The result holds for these texts, not for others of their kind.</source>
<translation>{0!t}文档不足 {1} 篇，因此文本被切成约 {2} 词的文本块。结论只适用于这些文本，不能推广到同类文本。</translation>
</message>
<message>
<source>{} follow the last word: the file is damaged.</source>
<translation>最后一个词之后还有 {0!t}：文件已损坏。</translation>
</message>
<message>
<source>{} from {:n}</source>
<translation>{0!t}，最小 {1}</translation>
</message>
<message>
<source>{} gives results that cannot be compared with observed vectors.</source>
<translation>{0!t}算子的结果无法与观测向量比较。</translation>
</message>
<message>
<source>{} gives vectors that cannot be compared with words.</source>
<translation>{0!t}算子给出的向量无法与词比较。</translation>
</message>
<message>
<source>{} groups have</source>
<translation>有 {0} 个组的</translation>
</message>
<message>
<source>{} has</source>
<translation>{0} 的</translation>
</message>
<message>
<source>{} has a {} layer that Phrasescope cannot run. Choose another model.</source>
<translation>{0} 含有 Phrasescope 无法运行的 {1} 层。请选择其他模型。</translation>
</message>
<message>
<source>{} has no ONNX weights (onnx/model.onnx). Choose a conversion of it, such as {}, or make one with `optimum-cli export onnx --model MODEL FOLDER` and name that folder.</source>
<translation>{0} 没有 ONNX 权重（onnx/model.onnx）。请选择它的转换版本，例如 {1}；或用 `optimum-cli export onnx --model MODEL FOLDER` 转换后指定该文件夹。</translation>
</message>
<message>
<source>{} has no column “{}”. It has {}.</source>
<translation>{0} 没有“{1}”列。它有 {2}。</translation>
</message>
<message>
<source>{} has no part “{}”. {}</source>
<translation>{0!t} 没有“{1}”这一部分。{2!t}</translation>
</message>
<message>
<source>{} has no quantised ONNX file. Set quantised to false.</source>
<translation>{0} 没有量化的 ONNX 文件。请关闭“量化”。</translation>
</message>
<message>
<source>{} has no sheet “{}”. It has {}.</source>
<translation>{0} 没有工作表“{1}”。它有 {2}。</translation>
</message>
<message>
<source>{} has no tokenizer.json. Save its fast tokenizer beside the weights.</source>
<translation>{0} 没有 tokenizer.json。请把它的快速分词器保存在权重旁边。</translation>
</message>
<message>
<source>{} has {} where {:n} are expected.</source>
<translation>{0} 有 {1!t}，应为 {2} 个。</translation>
</message>
<message>
<source>{} holds {}.</source>
<translation>{0!t}含有{1!t}。</translation>
</message>
<message>
<source>{} in {}</source>
<translation>{0} in {1}</translation>
</message>
<message>
<source>{} is busy, and asks to be tried again in {}.</source>
<translation>{0} 正忙，请在 {1!t}后重试。</translation>
</message>
<message>
<source>{} is clearly {}.</source>
<translation>{0!t} 显著{1!t}。</translation>
</message>
<message>
<source>{} is for another language.</source>
<translation>{0} 适用于另一种语言。</translation>
</message>
<message>
<source>{} is no longer the model that this space was made with. Distil it again.</source>
<translation>{0} 已不是生成此空间时所用的模型。请重新蒸馏。</translation>
</message>
<message>
<source>{} is not a text encoder: it takes {} and gives {}. Choose a model for sentence similarity or feature extraction.</source>
<translation>{0} 不是文本编码器：它的输入是 {1}，输出是 {2}。请选择用于句子相似度或特征提取的模型。</translation>
</message>
<message>
<source>{} is not a word followed by index:value pairs of numbers.</source>
<translation>{0} 不是“一个词后接若干 index:value”的形式。</translation>
</message>
<message>
<source>{} is what the other operators are compared with.</source>
<translation>“{0!t}”是其他算子的比较对象。</translation>
</message>
<message>
<source>{} labels</source>
<translation>有 {0} 个标签</translation>
</message>
<message>
<source>{} left</source>
<translation>还剩 {0!t}</translation>
</message>
<message>
<source>{} likely to be right</source>
<translation>正确的概率为 {0}</translation>
</message>
<message>
<source>{} likely to be {}</source>
<translation>{1!t}的概率为 {0}</translation>
</message>
<message>
<source>{} may have changed since.</source>
<translation>{0} 可能已被改动。</translation>
</message>
<message>
<source>{} must be {}, not “{}”.</source>
<translation>{0} 应为{1!t}，而不是“{2}”。</translation>
</message>
<message>
<source>{} needs at least {} observed two-word phrases to learn from, and there are {}. Get more from a larger corpus.</source>
<translation>{0!t}算子至少需要 {1} 个双词观测短语来学习，现在只有 {2} 个。请从更大的语料库中获取。</translation>
</message>
<message>
<source>{} needs observed phrases, and this space has none. Get them from a corpus.</source>
<translation>{0!t}算子需要观测短语，而此空间没有。请从语料库中获取。</translation>
</message>
<message>
<source>{} needs trees with a class from 0 to 4 on every node.</source>
<translation>{0} 需要每个节点都标有 0 到 4 类别的树。</translation>
</message>
<message>
<source>{} needs word vectors. Choose a space.</source>
<translation>{0} 需要词向量。请选择一个空间。</translation>
</message>
<message>
<source>{} needs {}, and the lexicons give none for this space's words. Add such a list, or set relation to say what a list holds.</source>
<translation>{0} 需要 {1}，而词典中没有涉及此空间的词的这类关系。请添加这样的词表，或设置“关系”来说明词表的内容。</translation>
</message>
<message>
<source>{} needs {}.</source>
<translation>{0} 需要{1!t}。</translation>
</message>
<message>
<source>{} nouns that it reads like {}.</source>
<translation>{0!t}是在它看来类似 {1} 的名词。</translation>
</message>
<message>
<source>{} of {:n} words tested differ{} in use, at a false discovery rate of {:n}, in {:n} {}.</source>
<translation>在 {4} 个{5!t}中，受检验的 {1} 个词里有 {0!t} 个用法不同{2:.0}（错误发现率 {3}）。</translation>
</message>
<message>
<source>{} on {:n} items</source>
<translation>{0!t}，基于 {1} 项</translation>
</message>
<message>
<source>{} on {:n} of {:n} items of {}.</source>
<translation>{0!t}，基于 {3} 的 {2} 项中的 {1} 项。</translation>
</message>
<message>
<source>{} on {}</source>
<translation>{0} on {1}</translation>
</message>
<message>
<source>{} over {}</source>
<translation>{0!t}，下辖{1!t}</translation>
</message>
<message>
<source>{} pairs</source>
<translation>{0!t}词对</translation>
</message>
<message>
<source>{} reads no files but the space that it starts from. Leave them out.</source>
<translation>{0} 只读取起始空间，不读取其他文件。请去掉这些文件。</translation>
</message>
<message>
<source>{} sent a web page, not the file. The network may need a sign-in.</source>
<translation>{0} 返回的是网页，而不是文件。此网络可能需要登录。</translation>
</message>
<message>
<source>{} starts from another space. Name one with --from, or base= in Python.</source>
<translation>{0} 须从另一个空间开始。请用 --from（Python 中为 base=）指定。</translation>
</message>
<message>
<source>{} stopped answering. Try again later.</source>
<translation>{0} 不再响应。请稍后重试。</translation>
</message>
<message>
<source>{} takes too long. Do not repeat what itself repeats.</source>
<translation>{0} 耗时过长。请勿重复本身已含重复的部分。</translation>
</message>
<message>
<source>{} takes up to {:n} dimensions, and this space has {:n}. Choose a smaller space or another operator.</source>
<translation>{0!t}算子最多支持 {1} 维，而此空间有 {2} 维。请换用更小的空间或其他算子。</translation>
</message>
<message>
<source>{} takes {}, and {} has {} free. Make room there first.</source>
<translation>{0!t} 需要 {1}，而 {2} 只剩 {3}。请先腾出空间。</translation>
</message>
<message>
<source>{} to {} ({} columns)</source>
<translation>{0} 至 {1}（{2} 列）</translation>
</message>
<message>
<source>{} up to {:n}</source>
<translation>{0!t}，最大 {1}</translation>
</message>
<message>
<source>{} was not found here.</source>
<translation>在本机找不到 {0}。</translation>
</message>
<message>
<source>{} was read as its translation.</source>
<translation>已把 {0} 作为它的译文读取。</translation>
</message>
<message>
<source>{} with phrases</source>
<translation>{0} with phrases</translation>
</message>
<message>
<source>{} words need one row each, but the vectors have shape {}.</source>
<translation>{0} 个词各需一行，但向量的形状是 {1}。</translation>
</message>
<message>
<source>{} would take {} of memory, and {} is free. {}</source>
<translation>{0!t}需要 {1} 内存，而可用的只有 {2}。{3!t}</translation>
</message>
<message>
<source>{} {} Is its first line, {}, a header?</source>
<translation>{0} {1!t}它的第一行 {2} 是表头吗？</translation>
</message>
<message>
<source>{} {} not valid UTF-8, and � stands for the bad bytes: {}.</source>
<translation>{0!t}{1:.0}不是有效的 UTF-8，错误的字节以 � 代替：{2}。</translation>
</message>
<message>
<source>{} {}. See its model card, and set pooling to one of {}.</source>
<translation>{0} {1!t}。请查看模型说明，并把“池化”设为 {2} 之一。</translation>
</message>
<message>
<source>{} − {} = {} on {:n} items.</source>
<translation>{0} − {1} = {2}，共 {3} 项。</translation>
</message>
<message>
<source>{}, corrected for {:n} comparisons (alone, p {})</source>
<translation>{0}，已按 {1} 次比较校正（单独检验时 p {2}）</translation>
</message>
<message>
<source>{}, line {}: {}</source>
<translation>{0}，第 {1} 行：{2!t}</translation>
</message>
<message>
<source>{}, or give more files. Or set document to passage.</source>
<translation>{0!t}，或提供更多文件。也可以把“文档”设为 passage。</translation>
</message>
<message>
<source>{}, or {}</source>
<translation>{0!t}，或 {1}</translation>
</message>
<message>
<source>{}, pass {}: {}dev {} {:n}</source>
<translation>{0!t}，第 {1} 轮：{2!t}开发集 {3!t} {4}</translation>
</message>
<message>
<source>{}, so this one will not be remembered. Use File &gt; Save workspace.</source>
<translation>{0!t}，因此不会记住此窗口的状态。请使用“文件 &gt; 保存工作区”。</translation>
</message>
<message>
<source>{}, which is not a finite number</source>
<translation>非有限的数值 {0}</translation>
</message>
<message>
<source>{}. To use a symbol as a word, put it in quotes.</source>
<translation>{0!t}。要把符号当作词，请加上引号。</translation>
</message>
<message>
<source>{}: line {} lists no related word{}.</source>
<translation>{0}：第 {1} 行没有列出相关词{2!t}。</translation>
</message>
<message>
<source>{}: this model, with its subwords,</source>
<translation>{0}：此模型连同其子词</translation>
</message>
<message>
<source>{}: {} in {}</source>
<translation>{0}: {1} in {2}</translation>
</message>
<message>
<source>{}{} holds {}, and a record's arrays hold numbers.</source>
<translation>{0}{1} holds {2}, and a record's arrays hold numbers.</translation>
</message>
<message>
<source>α of weighted, with β = 1 − α</source>
<translation>加权算子的 α，β = 1 − α</translation>
</message>
<message>
<source>γ, the grammar's weight. Auto: chosen on the dev trees.</source>
<translation>γ，文法的权重。auto 在开发集上选定。</translation>
</message>
<message>
<source>λ of dilation, u along v</source>
<translation>伸缩算子的 λ，u 沿 v</translation>
</message>
<message>
<source>λ of dilation, v along u</source>
<translation>伸缩算子的 λ，v 沿 u</translation>
</message>
<message>
<source>“Fold as parsed” needs a parser. Train one in the Parse tab.</source>
<translation>“按句法结合”需要分析器。请在“句法”标签页中训练一个。</translation>
</message>
<message>
<source>“and so on” (等)</source>
<translation>列举助词（等）</translation>
</message>
<message>
<source>“{:n}” has several columns. Paste one column, or open the table's file.</source>
<translation>“{0}”有多列。请只粘贴一列，或打开表格文件。</translation>
</message>
<message>
<source>“{}” and “{}”</source>
<translation>“{0}”和“{1}”</translation>
</message>
<message>
<source>“{}” does not bind roles. Choose from: {}.</source>
<translation>“{0}”不能绑定角色。可选：{1}。</translation>
</message>
<message>
<source>“{}” does not occur in {}.</source>
<translation>“{0}”未在 {1} 中出现。</translation>
</message>
<message>
<source>“{}” does not split {} into groups. {}</source>
<translation>“{0}”不能把 {1} 分成多组。{2!t}</translation>
</message>
<message>
<source>“{}” has {}.</source>
<translation>“{0}”有{1!t}。</translation>
</message>
<message>
<source>“{}” is no operator. {}</source>
<translation>“{0}”不是运算符。{1!t}</translation>
</message>
<message>
<source>“{}” is not a format to write. Choose from: {}.</source>
<translation>“{0}”不是可写入的格式。可选：{1}。</translation>
</message>
<message>
<source>“{}” is not a model's name. Write it as in {}.</source>
<translation>“{0}”不是模型名。请写成 {1} 的形式。</translation>
</message>
<message>
<source>“{}” is not a word of this corpus.</source>
<translation>此语料库中没有“{0}”这个词。</translation>
</message>
<message>
<source>“{}” is not among this space's observed phrases.</source>
<translation>此空间的观测短语中没有“{0}”。</translation>
</message>
<message>
<source>“{}” is not an observed phrase here. Without quotes, it is composed.</source>
<translation>“{0}”不是此空间的观测短语。去掉引号即可组合它。</translation>
</message>
<message>
<source>“{}” is not in the vocabulary itself, so only additive can compose it.</source>
<translation>“{0}”本身不在词表中，因此只能用加法组合。</translation>
</message>
<message>
<source>“{}” is not in the vocabulary: its vector {}.</source>
<translation>“{0}”不在词表中：它的向量{1!t}。</translation>
</message>
<message>
<source>“{}” is not in this space.{}</source>
<translation>此空间中没有“{0}”。{1!t}</translation>
</message>
<message>
<source>“{}” is one word in this space. Type two or more, with a space between.</source>
<translation>“{0}”在此空间中是一个词。组合至少需要两个词，可以用空格把它拆开。</translation>
</message>
<message>
<source>“{}” stands alone, where a pair of words is expected.</source>
<translation>“{0}”单独出现，而此处应为一对词。</translation>
</message>
<message>
<source>“{}” was not tested: {}.</source>
<translation>未检验“{0}”：{1!t}。</translation>
</message>
<message>
<source>† {} covers only {:n}.</source>
<translation>† {0} 只覆盖 {1} 项。</translation>
</message>
<message>
<source>‡ Published, on all items.</source>
<translation>‡ 已发表的结果，基于全部项目。</translation>
</message>
<message>
<source>地 before a verb phrase</source>
<translation>动词短语前的“地”</translation>
</message>
<message>
<source>得 before a result or manner</source>
<translation>结果或方式补语前的“得”</translation>
</message>
<message>
<source>把 or 将 before an object</source>
<translation>宾语前的“把”或“将”</translation>
</message>
<message>
<source>有 as the main verb</source>
<translation>作主要动词的“有”</translation>
</message>
<message>
<source>的 that ends a relative clause</source>
<translation>关系从句末尾的“的”</translation>
</message>
<message>
<source>被 in a long passive, with an agent</source>
<translation>长被动句（带施事）中的“被”</translation>
</message>
<message>
<source>被 in a short passive, with no agent</source>
<translation>短被动句（无施事）中的“被”</translation>
</message>
</context>
</TS>
