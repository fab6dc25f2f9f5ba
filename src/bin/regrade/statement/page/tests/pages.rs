//! Three small problems, each in the ways that sites and people write one.

use crate::statement::page::Markup;

pub const PROGRAM_PAGES: [(Markup, &str); 9] = [
    // Formulas between `$$$`, a line to each element of a sample, and menus around it all.
    (
        Markup::Html,
        r#"<div class="menu">Enter or register on this site</div><div><div><div>Jars</div>
        <div><div>time limit per test</div>1.5 seconds</div><div><div>memory limit per test</div>256 megabytes</div>
        <div><div>input</div>standard input</div><div><div>output</div>standard output</div></div>
        <div><p>Add up the pebbles in all jars.</p></div>
        <div><div>Input</div><p>The first line has $$$n$$$ ($$$1 \le n \le 10^5$$$).</p>
        <p>The next line has $$$a_1, \ldots, a_n$$$ ($$$a_i \le 9$$$).</p></div>
        <div><div>Output</div><p>Print the sum.</p></div><div><div>Example</div>
        <div>Input<div class="input-output-copier">Copy</div></div><pre><div>2</div><div>3 4</div></pre>
        <div>Output</div><pre>7<br></pre></div></div><div>All rights are kept by the site.</div>"#,
    ),
    // Formulas in italics and scripts, and samples in a table.
    (
        Markup::Html,
        r#"<h1>Jars</h1><div><p>Add up the pebbles in all jars.</p>
        <h2>Input</h2><p>The first line has <i>n</i> (1 ≤ <i>n</i> ≤ 10<sup>5</sup>). The next line has
        <span class="tex-span"><i>a</i><sub>1</sub>,&thinsp;..., <i>a</i><sub><i>n</i></sub></span>
        (<i>a</i><sub><i>i</i></sub> ≤ 9).</p><h2>Output</h2><p>Print the sum.</p>
        <table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
        <tr><td><pre>2&#10;3&nbsp;4 </pre></td><td><pre>7</pre></td></tr></table></div>
        <div><p>CPU Time limit</p><p>1500 ms</p><p>Memory limit: 262144 KB</p></div>"#,
    ),
    // As a browser saves it, once MathJax 2, MathJax 3 and KaTeX have each drawn a formula.
    (
        Markup::Html,
        r#"<h1>Jars</h1><ul><li><b>Time limit:</b> 1.50 s</li><li><b>Memory limit:</b> 256 MB</li></ul>
        <div><p>Add up the pebbles in all jars.</p><h1>Input</h1><p>The first line has
        <span class="MathJax_Preview"></span><span class="MathJax"><nobr>n</nobr><math><mi>n</mi></math></span><script type="math/tex">n</script>
        (<mjx-container><mjx-math></mjx-math><math><mn>1</mn><mo>≤</mo><mi>n</mi><mo>≤</mo><msup><mn>10</mn><mn>5</mn></msup></math></mjx-container>).
        The next line has <span class="math"><span class="katex"><math><semantics><mi>a</mi><annotation>a_1, \ldots, a_n</annotation></semantics></math><span>a1,…,an</span></span></span>
        (\(a_i \le 9\)).</p><h1>Output</h1><p>Print the sum.</p>
        <h1>Example</h1><p>Input:</p><code>2<br>3 4</code><p>Output:</p><code>7</code></div>"#,
    ),
    (
        Markup::Markdown,
        "# Jars\n\n* **Time limit:** 1.5 s\n* **Memory limit:** 256 MB\n\nAdd up the pebbles in all jars.\n\n\
        ## Input format\n\nThe first line has $n$ ($1 \\le n \\le 10^5$). The next line has $a_1, \\ldots, a_n$\n($a_i \\le 9$).\n\n\
        **Output**\n\nPrint the sum.\n\n## Example\n\n```\n2\n3 4\n```\n\n```\n7\n```\n",
    ),
    (
        Markup::Markdown,
        "# Jars\n\nTime limit: 1.5 sec, memory limit: 256 MiB\n\nAdd up the pebbles in all jars.\n\n\
        Input: The first line has `n` (`1 <= n <= 10^5`).\nThe next line has a<sub>1</sub>, ..., a<sub>n</sub> (a_i <= 9).\n\n\
        Output: Print the sum.\n\n| Input | Output |\n|---|---|\n| 2<br>3 4 | 7 |\n",
    ),
    (
        Markup::Tex,
        "\\newcommand{\\maxn}{10^5}\n\\begin{problem}{Jars}{standard input}{standard output}{1.5 seconds}{256 megabytes}\n\
        Add up the \\emph{pebbles} in all~jars. % Or stones.\n\n\\includegraphics[width=2cm]{jars.png}\n\
        \\InputFile\nThe first line has $n$ ($1 \\leq n \\leq \\maxn$).\nThe next line has $a_1, \\ldots, a_n$ ($a_i \\le 9$).\n\
        \\OutputFile\nPrint the sum.\n\\Example\n\\begin{example}\n\\exmp{2\n3 4\n}{7\n}%\n\\end{example}\n\\end{problem}\n",
    ),
    (
        Markup::Tex,
        "\\problemname{Jars}\n\\illustration{0.3}{jars}{A photo}\nTime limit: 1.5 s\\\\Memory limit: 256 MB\n\nAdd up the pebbles in all jars.\n\
        \\section*{Input}\n\\begin{itemize}\n\\item The first line has \\(n\\) ($1 \\le n \\le 10^5$).\n\
        \\item The next line has $a_1, \\ldots, a_n$ ($a_i \\le 9$).\n\\end{itemize}\n\\section*{Output}\nPrint the sum.\n\
        \\section*{Sample Input}\n\\begin{verbatim}\n2\n3 4\n\\end{verbatim}\n\\section*{Sample Output}\n\\begin{verbatim}\n7\n\\end{verbatim}\n",
    ),
    // A copy of MathJax, which flattens scripts and ends a line after each formula.
    (
        Markup::Plain,
        "Jars\ntime limit per test1.5 seconds\nmemory limit per test256 megabytes\ninputstandard input\noutputstandard output\n\
        Add up the pebbles in all jars.\n\nInput\nThe first line has 𝑛\n (1≤𝑛≤105\n).\n\nThe next line has a1,…,an\n (ai≤9\n).\n\n\
        Output\nPrint the sum.\n\nExample\nInputCopy\n2\n3 4\nOutputCopy\n7\n\nAll rights are kept by the site\n",
    ),
    (
        Markup::Plain,
        "Jars\n\nTime limit: 1.5 seconds\nMemory limit: 256 MB\n\nAdd up the pebbles in all jars.\n\nINPUT:\n\
        The first line has n (1 <= n <= 10^5). The next line has\na_1, ..., a_n (a_i <= 9).\n\nOUTPUT:\nPrint the sum.\n\n\
        SAMPLE INPUT:\n2\n3 4\n\nSAMPLE OUTPUT:\n7\n",
    ),
];

pub const PICTURED_PAGES: [(Markup, &str); 2] = [
    (
        Markup::Html,
        r#"<span><span><h3>問題文</h3><p>全部を足してください。</p><h3>入力例 1</h3><pre>9</pre></span>
        <span><p>Score : <var>100</var> points</p><h3>Problem Statement</h3><p>Add up all of the numbers.</p>
        <h3>Constraints</h3><ul><li><var>1 \leq N \leq 10^5</var></li><li><var>0</var> ≤ <var>A_i</var> ≤ <var>9</var></li></ul>
        <h3>Input</h3><p>The input is given in this format:</p><pre><var>N</var>&#10;<var>A_1</var> <var>\ldots</var> <var>A_N</var></pre>
        <h3>Output</h3><p>Print the sum.</p><h3>Sample Input 1 <span class="btn">Copy</span></h3><pre>2&#10;3 4</pre>
        <h3>Sample Output 1</h3><pre>7</pre><p>The two make seven.</p></span></span>"#,
    ),
    // A copy of KaTeX, which gives each script a line.
    (
        Markup::Plain,
        "Problem Statement\nAdd up all of the numbers.\n\nConstraints\n1≤N≤10 \n5\n \n0≤A \ni\n\u{200b}\n ≤9\nInput\n\
        Input is given in this format:\n\nN\nA \n1\n\u{200b}\n  \n… \nA \nN\n\u{200b}\n \nOutput\nPrint the sum.\n\n\
        Sample Input 1\nCopy\n2\n3 4\nSample Output 1\nCopy\n7\nThe two make seven.\n",
    ),
];

pub const FUNCTION_PAGES: [(Markup, &str); 3] = [
    (
        Markup::Html,
        "<div><p>Return the most pebbles in any <code>k</code> jars.</p><p><strong>Example 1:</strong></p>\
        <pre><strong>Input:</strong> jars = [3,4], k = 2\n<strong>Output:</strong> 7\n<strong>Explanation:</strong> Take both.</pre>\
        <p><strong>Example 2:</strong></p><div><p><strong>Input:</strong> <span>jars = [1], k = 1</span></p><p><strong>Output:</strong> 1</p></div>\
        <p><strong>Constraints:</strong></p><ul><li><code>1 &lt;= k &lt;= jars.length &lt;= 10<sup>5</sup></code></li></ul></div>",
    ),
    (
        Markup::Markdown,
        "Return the most pebbles in any `k` jars.\n\n**Example 1:**\n\n```\nInput: jars = [3,4], k = 2\nOutput: 7\nExplanation: Take both.\n```\n\n\
        **Example 2:**\n\n**Input:** `jars = [1], k = 1`\n**Output:** `1`\n\n**Constraints:**\n\n- `1 <= k <= jars.length <= 10^5`\n",
    ),
    (
        Markup::Plain,
        "Return the most pebbles in any k jars.\n\nExample 1:\n\nInput: jars = [3,4], k = 2\nOutput: 7\nExplanation: Take both.\n\
        Example 2:\n\nInput: jars = [1], k = 1\nOutput: 1\n \n\nConstraints:\n\n1 <= k <= jars.length <= 105\n",
    ),
];
