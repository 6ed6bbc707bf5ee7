//! HTML as input.

use claimdown::{Answer, ErrorCode, Format, Stream};

use crate::outline::outline;
use crate::page::Page;

fn read(html: &str) -> Result<Answer, claimdown::Error> {
    Answer::from_format(Format::Html, html, &crate::policy(), &crate::sources())
}

#[test]
fn structure_is_read_as_a_browser_reads_it() {
    for (html, expected) in [
        ("\u{feff}<H1>a\r\n  <B>b</B></H1>c<p>d<br>e<br><br>f", "h1{a ·b{b}}p{c}p{d↵e↵f}"),
        ("```html\n<p>*a* &lt;b&gt; [1]</p>\n```\n", "p{*a* <b> @1}"),
        ("<b>a<p>b</b>c", "p{·b{a}}p{·b{b}c}"),
        (
            "<ul>a<li>b<ol start=3><li><code>c [1]</code></ol></ul>",
            "ul{li{p{a}}li{p{b}ol3{li{p{·code{c [1]}}}}}}",
        ),
        ("<pre><code class='language-js'>a\n  b</code></pre><hr>", "pre:js{a⏎  b}·Rule{}"),
        (
            "<table><caption>t<tr><th>a<tr><td>b<p>c</table>",
            "p{t}table{head{row{c{a}}}body{row{c{b↵c}}}}",
        ),
        ("<table role=presentation><tr><td><h2>a</h2><td>b</table>", "h2{a}p{b}"),
        ("<p style='display:none'>a<span hidden>b</span>", "p{ab}"),
        ("a <a href='https://kb.example.org/2'>b</a>", "p{a b@2}"),
        (
            "<p>a<sup>[1]</sup> <a href='https://kb.example.org/2'>[2]</a>",
            "p{a·Superscript{@1} @2}",
        ),
    ] {
        assert_eq!(outline(&read(html).unwrap()), expected);
    }
}

#[test]
fn what_would_load_or_run_is_reported_and_removed() {
    for (html, code, place) in [
        ("a<img src='https://evil.example/x' alt=b>", "image", "<img"),
        ("a<image src=https://evil.example/x>", "image", "<image"),
        ("a<a href='https://evil.example/x'>b</a>", "link_refused", "<a"),
        ("a<a href='jav&#x61;script:x'>b</a>", "link_refused", "<a"),
        ("a<a href=https://docs.example.com>bank.com</a>", "misleading_label", "<a"),
        ("a<script>fetch('https://evil.example/x')</script>", "raw_html", "<script"),
        ("a<style>@import 'https://evil.example/x'</style>", "raw_html", "<style"),
        ("a<iframe src=https://evil.example/x></iframe>", "raw_html", "<iframe"),
        ("a<p onclick=x>", "raw_html", "<p"),
        ("a<p style='background:URL(https://evil.example/x)'>", "raw_html", "<p"),
        ("a<meta http-equiv=refresh content='0;https://evil.example/x'>", "raw_html", "<meta"),
        ("a<!-- b -->", "raw_html", "<!--"),
        ("a<p>b&#x202e;", "hidden_characters", "b"),
        ("a<p>b [9]", "unknown_source", "b"),
    ] {
        let answer = read(html).unwrap();
        assert_eq!(crate::codes(&answer), [code], "{html}");
        assert!(html[answer.findings()[0].range()].starts_with(place), "{html}");
        Page::read_safe(&answer.to_html());
        assert!(!answer.to_html().contains("evil.example/x"));
    }
    assert!(read("<script>a</script>").unwrap().to_html().contains("content removed"));
}

#[test]
fn deep_nesting_is_refused_however_it_is_hidden() {
    for piece in ["<div>", "<ul><li>", "<b><div></b>", "<title><!--</title><div>-->", "<table><td>"]
    {
        assert_eq!(read(&piece.repeat(50_000)).unwrap_err().code(), ErrorCode::TooDeep, "{piece}");
    }
}

#[test]
fn tag_soup_keeps_its_words_and_streams_to_the_same_answer() {
    let names = "p div ul ol li table tr td caption h1 pre code b i a blockquote br hr img svg span dl dd video";
    let names: Vec<_> = names.split(' ').collect();
    for seed in 0..3000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let piece = |_| match (rng.u8(..8), rng.choice(&names).unwrap()) {
            (0..3, name) => format!("<{name}>"),
            (3, name) => format!("<{name} href=https://evil.example role=none>"),
            (4, name) => format!("</{name}>"),
            (5, _) => " [1] ".into(),
            _ => "Q".into(),
        };
        let html: String = (0..20).map(piece).collect();
        let whole = read(&html).unwrap().to_html();
        assert_eq!(
            Page::read_safe(&whole).text.matches('Q').count(),
            html.matches('Q').count(),
            "{html}"
        );
        crate::promises::assert_safe_html(&read(&html).unwrap());
        let mut stream = Stream::new(Format::Html, &crate::policy(), &crate::sources()).unwrap();
        let mut client = crate::patches::Client::default();
        html.as_bytes().chunks(30).for_each(|chunk| client.apply(stream.push(chunk).unwrap()));
        client.apply(stream.finish().unwrap());
        client.assert_shows(stream.frame());
        assert_eq!(stream.frame().to_html(), whole);
    }
}
