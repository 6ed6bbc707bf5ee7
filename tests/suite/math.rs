//! What the converter's result becomes in the tree.

use crate::page::Page;

/// The content of the `math` element, or `None` where the TeX shows instead.
fn mathml(tex: &str) -> Option<String> {
    let html = crate::markdown(&format!("```math\n{tex}\n```")).to_html();
    let page = Page::read_safe(&html);
    assert!(page.has("cd-math") && page.links.is_empty());
    let mathml = html
        .split_once("<math display=\"block\">")
        .map(|(_, rest)| rest.split("</math>").next().unwrap());
    assert!(mathml.is_some() || page.text == tex, "{tex}");
    mathml.map(String::from)
}

#[test]
fn common_tex_converts() {
    for (tex, part) in [
        (r"\frac{a}{b}", "<mfrac><mi>a</mi><mi>b</mi></mfrac>"),
        (r"\boxed{1}", "class=\"cd-boxed\""),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "<mtd class=\"cd-right\">"),
        (r"\begin{cases} a & \text{if } b \end{cases}", "<mtd class=\"cd-left\">"),
        (r"\begin{equation} a \label{eq:a} \end{equation}", "<mi>a</mi>"),
        (r"\begin{eqnarray*} a &=& b \end{eqnarray*}", "<mtable"),
        (r"\begin{alignedat}{2} a &= b \end{alignedat}", "<mtable"),
        (r"a \\ b", "</mtr><mtr>"),
        (r"\text{total_count <b> 50% $5}", "total_count\u{a0}&lt;b&gt;\u{a0}50%\u{a0}$5"),
        (r"5% + b", "<mi>b</mi>"),
        (
            r"\mathbb{R} \mathbb{E} \mathcal{L} \mathbf{v} \boldsymbol{\alpha}",
            "ℝ</mi><mi>𝔼</mi><mi>ℒ</mi><mi>𝐯</mi><mi>𝜶",
        ),
        (r"1,000", "<mn>1,000</mn>"),
        (r"x = -1", "<mo lspace=\"0\" rspace=\"0\">−</mo>"),
        (r"\sin x", "<mspace width=\"0.17em\">"),
        (r"\overline{ab}", "cd-overlined"),
        (r"\binom{a}{b}", "<mfrac linethickness=\"0\">"),
        (r"\hat{a}", "<mover accent=\"true\">"),
        (r"\mathrm{d}", "mathvariant=\"normal\""),
        (r"\left( a \right) (b)", "stretchy=\"false\""),
        (r"\cancel{a}", "cd-cancelled"),
        (r"\underline{a}", "cd-underlined"),
        (
            r"\textbf{a} \textit{b}",
            "<mtext class=\"cd-bold\">a</mtext><mtext class=\"cd-italic\">b",
        ),
        (r"\big( \dfrac{a}{b}", "minsize=\"1.2em\""),
        (r"\mathbf{B2c} \mathbf{\Gamma}", "𝐁</mi><mn>𝟐</mn><mi>𝐜"),
        (r"\mathbf{\Gamma} \boldsymbol{\beta}", "𝚪</mi><mi>𝜷"),
        (r"a - b", "<mo>−</mo>"),
        (r"\phantom{0} a", "<mspace"),
        (r"\text{a} b_c", "<mi>b</mi><mi>c</mi></msub>"),
        (r"\text{{a}_b} c_d", "<mi>c</mi><mi>d</mi></msub>"),
        (r"\text{$a_b$ c_d}", "<mi>a</mi><mi>b</mi></msub>"),
        (r"1,20 x,000", "<mo>,</mo><mn>20</mn><mi>x</mi><mo>,</mo>"),
        (&"{a}".repeat(30), "<mi>a</mi>"),
        (r"\ket{0} \tag{1}", "⟩"),
    ] {
        let mathml = mathml(tex).unwrap_or_default();
        assert!(mathml.contains(part), "{tex}: {mathml}");
    }
}

#[test]
fn colour_size_and_position_are_dropped() {
    for tex in [r"\color{white}x", r"\textcolor{#fff}{x}", r"\Huge x", r"\tiny x", r"\smash{x}"] {
        assert_eq!(mathml(tex).unwrap(), "<mi>x</mi>", "{tex}");
    }
    assert_eq!(mathml(r"\hspace{9999em}").unwrap(), "<mspace width=\"2em\"></mspace>");
    assert!(!mathml(r"\raisebox{99em}{x}").unwrap().contains("99"));
    assert_eq!(mathml(r"\kern-99em").unwrap(), "<mspace></mspace>");
}

#[test]
fn what_would_link_hide_or_expand_shows_as_tex() {
    let deep = format!("{}x{}", "{".repeat(2000), "}".repeat(2000));
    for tex in [
        r"\href{https://docs.example.com}{x}",
        r"\includegraphics{https://evil.example/x}",
        r"\htmlStyle{position:fixed}{x}",
        r"\phantom{secret}",
        r"\@firstoftwo{a}{secret}",
        r"\def\a{\a\a}\a",
        r"\rule{999em}{999em}",
        r"\message{x}",
        r"\verb\a\\message{x}",
        r"\mes\label{a}sage{x}",
        r"\begin{flalignat}{999999999} a \end{flalignat}",
        r"\begin{alignat}{999999999} a \end{alignat}",
        r"\notacommand <b>",
        &deep,
        &format!("{}x{}", "{".repeat(25), "}".repeat(25)),
        &r"\sqrt".repeat(1000),
        &r"\left(".repeat(1000),
    ] {
        assert_eq!(mathml(tex), None, "{tex}");
    }
}

#[test]
fn an_unclosed_formula_that_ran_into_prose_keeps_its_spaces() {
    let answer = crate::markdown("$$\nx = 1\nand then the rest");
    assert_eq!(Page::read(&answer.to_html()).text, "x = 1\nand then the rest");
    assert!(answer.document().to_json().contains(r#""verbatim":true"#));
    assert!(!crate::markdown("$$x = 1$$").document().to_json().contains("verbatim"));
}

#[test]
fn a_formula_past_the_size_limit_stays_tex() {
    let converts = |terms: usize| {
        crate::markdown(&format!("$${}x$$", "x+".repeat(terms))).to_html().contains("<math")
    };
    assert_eq!([100, 10_000].map(converts), [true, false]);
}

#[test]
#[ignore = "needs CORPUS"]
fn nearly_all_real_formulas_convert() {
    let html: String =
        crate::corpus().iter().map(|(text, _)| crate::markdown(text).to_html()).collect();
    let [formulas, converted] =
        ["<span class=\"cd-math", "<math"].map(|start| html.matches(start).count());
    println!("{converted} of {formulas} formulas became MathML");
    assert!(formulas > 0 && converted * 100 >= formulas * 98);
}

#[test]
fn formulas_are_told_apart_and_their_nodes_count() {
    let json = crate::markdown("$a_1$ $b_1$ $$a_1$$").document().to_json();
    let counts = ["\"a_1\"", "\"b_1\"", "display"].map(|part| json.matches(part).count());
    assert_eq!(counts, [2, 1, 1]);
    let fits = |nodes: usize| {
        let policy =
            claimdown::Policy::from_json(&format!(r#"{{"limits": {{"nodes": {nodes}}}}}"#));
        claimdown::Answer::from_markdown("$a_1$", &policy.unwrap(), &Default::default()).is_ok()
    };
    assert_eq!([4, 5].map(fits), [false, true]);
}
