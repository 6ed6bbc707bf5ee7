//! Each refusal is shown three ways: the input is a link, it is reported, and nothing is live.

use claimdown::tree::Kind;
use claimdown::{Answer, LinkRefusal, LinkRule, OnViolation, Policy, Sources, UnlistedLinks};

use crate::outline::outline;
use crate::page::Page;
use crate::{codes, markdown};

fn rules() -> Policy {
    Policy::builder()
        .allow("https://Docs.Example.com/")
        .allow("*.wiki.example.com")
        .allow("bücher.example")
        .allow(LinkRule::host("video.example.com").path("/watch/").query(["v", "t"]))
        .allow(LinkRule::host("search.example.com").any_query())
        .allow(LinkRule::url("http://status.example.com:8080/now?x=1"))
        .allow(LinkRule::route("/help"))
        .allow(LinkRule::scheme("tel"))
        .allow("mailto:")
        .build()
        .unwrap()
}

fn link(url: &str, policy: &Policy) -> (Answer, Page) {
    let answer =
        Answer::from_markdown(&format!("[label](<{url}>)"), policy, &Sources::default()).unwrap();
    let page = Page::read(&answer.to_html());
    (answer, page)
}

#[test]
fn each_kind_of_rule_allows_the_parsers_serialization() {
    for (typed, linked) in [
        ("HTTPS://DOCS.example.com:443/a/../b c#d", "https://docs.example.com/b%20c#d"),
        ("https://docs.example.com/文", "https://docs.example.com/%E6%96%87"),
        ("https://a.b.wiki.example.com", "https://a.b.wiki.example.com/"),
        ("https://xn--bcher-kva.example/", "https://xn--bcher-kva.example/"),
        ("https://video.example.com/watch?v=1&t=2", "https://video.example.com/watch?v=1&t=2"),
        ("https://video.example.com/watch/later", "https://video.example.com/watch/later"),
        ("https://search.example.com/?q=a", "https://search.example.com/?q=a"),
        ("http://status.example.com:8080/now?x=1", "http://status.example.com:8080/now?x=1"),
        ("/help/./start#top", "/help/start#top"),
        ("TEL:+123", "tel:+123"),
        ("mailto:help@example.com", "mailto:help@example.com"),
    ] {
        let (answer, page) = link(typed, &rules());
        assert_eq!((page.links, codes(&answer)), (vec![linked.to_owned()], vec![]), "{typed}");
    }
}

#[test]
fn everything_else_is_refused() {
    for url in [
        "https://docs.example.com.evil.example/",
        "https://evildocs.example.com/",
        "https://sub.docs.example.com/",
        "https://docs.example.com./",
        "https://docs.example.com@evil.example/",
        "https://user:secret@docs.example.com/",
        "https://@docs.example.com/",
        "https://evil.example\\\\@docs.example.com/",
        "https://docs.example.com:8443/",
        "https://docs.example.com/?",
        "https://docs.example.com/a?leak=1",
        "https://docs.example.com/a&#9;b",
        "https://docs.example.com/&#xe0041;",
        "https://%64ocs.example.com/",
        "https://ｄocs.example.com/",
        "https://docs。example.com/",
        "https://bücher.example/",
        "https:docs.example.com",
        "http://docs.example.com/",
        "https://wiki.example.com/",
        "https://.wiki.example.com/",
        "https://video.example.com/watchlater",
        "https://video.example.com/watch/../admin",
        "https://video.example.com/watch/%2e%2e/admin",
        "https://video.example.com/watch/..%2fadmin",
        "https://video.example.com/watch?v=1&next=x",
        "https://video.example.com/watch?v=1;next=x",
        "http://status.example.com:8080/now?x=2",
        "http://status.example.com:8080/now?x=1#leak",
        "//docs.example.com/",
        "/\\\\evil.example/help",
        "/help/..//evil.example",
        "/helper",
        "/help?leak=1",
        "help/start",
        "#top",
        "mailto:help@example.com?body=leak",
        "sms:123",
        "JaVaScRiPt:alert(1)",
        "java&#10;script:alert(1)",
        "data:text/html,x",
    ] {
        let (answer, page) = link(url, &rules());
        assert_eq!(codes(&answer), ["link_refused"], "{url}");
        assert!(page.text.starts_with("label") && page.has("cd-refused"), "{url}");
        assert!(page.links.is_empty(), "{url}");
    }
}

#[test]
fn the_default_policy_allows_no_link() {
    let (answer, page) = link("https://docs.example.com/", &Policy::default());
    assert_eq!((codes(&answer), page.links.len()), (vec!["link_refused"], 0));
    assert_eq!(page.text, "label docs.example.com not linked: site not approved");
}

#[test]
fn a_lookalike_host_shows_as_punycode() {
    assert!(link("https://аpple.com/", &rules()).1.text.contains("xn--pple-43d.com"));
}

#[test]
fn a_refused_url_reaches_restricted_diagnostics_only() {
    for text in ["[a](https://evil.example/SECRET)", "![a](https://docs.example.com/SECRET)"] {
        let answer = markdown(text);
        assert_eq!(answer.findings()[0].range(), 0..text.len());
        assert!(answer.restricted_diagnostics()[0].detail.ends_with("/SECRET"));
        let finding = &answer.findings()[0];
        let public = [
            answer.to_html(),
            answer.document().to_json(),
            answer.retry_message().unwrap(),
            format!("{answer:?} {finding} {}", serde_json::json!(finding)),
        ];
        assert!(!public.concat().contains("SECRET"));
    }
}

#[test]
fn an_allowed_address_is_no_false_label_for_itself() {
    let url = "https://docs.example.com/compare/tides.com,moon.com";
    assert_eq!(codes(&markdown(&format!("<{url}>"))), [""; 0]);
    assert_eq!(codes(&markdown(&format!("[{url}]({url}/x)"))), ["misleading_label"]);
}

#[test]
fn a_label_that_names_another_host_is_marked() {
    let is_marked = |label: &str| {
        let answer = markdown(&format!("[{label}](https://docs.example.com/x)"));
        let page = Page::read_safe(&answer.to_html());
        assert_eq!(page.has("cd-misleading"), codes(&answer).contains(&"misleading_label"));
        assert!(page.text.contains(" docs.example.com"));
        page.has("cd-misleading")
    };
    for label in [
        "https://bank.example/login",
        "Sign in at PayPal.com.",
        "www.bank.whatever",
        "bank.co.uk/login",
        "`bank.com`",
        "**bank**.com",
        "bank.c&#8203;om",
        "dоcs.example.com",
        "bank．com",
        "docs.example.com.evil.net",
        "ample.com",
    ] {
        assert!(is_marked(label), "{label}");
    }
    for label in [
        "https://docs.example.com/y",
        "Example.com",
        "Node.js",
        "README.md",
        "os.path.join",
        "v1.2",
        "e.g. this",
    ] {
        assert!(!is_marked(label), "{label}");
    }
}

#[test]
fn a_link_under_review_is_followed_only_by_its_whole_url() {
    let policy = Policy::builder().unlisted_links(UnlistedLinks::Review).build().unwrap();
    let (answer, page) = link("https://other.example/a?b=c", &policy);
    assert_eq!(page.links, ["https://other.example/a?b=c"]);
    assert!(answer.to_html().contains("title=\"Show link\">label</span>"));
    assert!(page.text.contains("https://other.example/a?b=c"));
    for url in [
        "http://other.example/",
        "https://a@other.example/",
        "https://öther.example/",
        "/x",
        "tel:1",
    ] {
        let (answer, page) = link(url, &policy);
        assert_eq!((codes(&answer), page.links.len()), (vec!["link_refused"], 0), "{url}");
    }
}

#[test]
fn autolink_links_only_what_the_rules_allow() {
    let text = "See https://docs.example.com/a_(b). Not https://docs.example.com/?q or https://evil.example.";
    let policy = crate::policy().to_builder().autolink(true).build().unwrap();
    let answer = Answer::from_markdown(text, &policy, &Sources::default()).unwrap();
    assert_eq!(Page::read(&answer.to_html()).links, ["https://docs.example.com/a_(b)"]);
    assert!(Page::read(&markdown(text).to_html()).links.is_empty());
}

#[test]
fn reject_turns_any_finding_into_an_error_that_echoes_nothing() {
    let policy = Policy::builder().on_violation(OnViolation::Reject).build().unwrap();
    assert!(Answer::from_markdown("Fine.", &policy, &Sources::default()).is_ok());
    let error =
        Answer::from_markdown("![a](https://evil.example/SECRET)", &policy, &Sources::default())
            .unwrap_err();
    assert_eq!(error.code().as_str(), "rejected");
    assert!(error.retry_message().unwrap().contains("Use no images (bytes 0 to 33"));
    assert!(error.restricted_diagnostics().unwrap().contains("SECRET"));
    assert!(
        !format!("{error} {error:?} {} {:?}", serde_json::json!(error), error.retry_message())
            .contains("SECRET")
    );
}

#[test]
fn a_host_that_browsers_read_differently_is_live_only_where_a_rule_spells_it() {
    let rules = r#"{"links": ["*.example.com", "bücher.example"], "unlisted_links": "review"}"#;
    let policy = claimdown::Policy::from_json(rules).unwrap();
    for (host, links) in [
        ("a*b.example.com", 0),
        ("a*b.org", 0),
        ("xn--ls8h.example.com", 0),
        ("xn--ls8h.org", 0),
        ("xn--bcher-kva.example", 1),
        ("a_b.example.com", 1),
    ] {
        let answer = claimdown::Answer::from_markdown(
            &format!("[a](https://{host})"),
            &policy,
            &Default::default(),
        )
        .unwrap();
        assert_eq!(
            (Page::read(&answer.to_html()).links.len(), answer.findings().len()),
            (links, 1 - links),
            "{host}"
        );
    }
}

#[test]
fn a_refused_link_names_a_host_only_where_it_has_one() {
    let outline = |text| crate::outline::outline(&markdown(text));
    assert_eq!(outline("[a](www.b.com/c)"), "p{·Refused(www.b.com){a}} !link_refused");
    assert_eq!(outline("[a](notes.txt)"), "p{·Refused(){a}} !link_refused");
}

#[test]
fn a_line_break_does_not_let_a_citation_into_a_label() {
    let answer = markdown("[a<br>b [1]](https://docs.example.com) c");
    assert!(
        answer.document().sources().is_empty()
            && Page::read_safe(&answer.to_html()).text.contains("[1]")
    );
}

#[test]
fn a_retry_message_has_each_rule_once() {
    let retry = markdown("![a](b) ![c](d) [e](https://evil.example)").retry_message().unwrap();
    assert_eq!([retry.matches("no images").count(), retry.matches("Remove links").count()], [1, 1]);
}

#[test]
fn a_refusal_says_which_part_no_rule_allows() {
    let rule = LinkRule::host("docs.example.com").path("/guide");
    let policy = Policy::builder().allow(rule).build().unwrap();
    for (url, reason) in [
        ("https://evil.example/guide", "host"),
        ("https://docs.example.com:8443/guide", "host"),
        ("https://docs.example.com/admin", "path"),
        ("https://docs.example.com/guide?d=SECRET", "query"),
        ("http://docs.example.com/guide", "scheme"),
        ("javascript:alert", "scheme"),
        ("https://user@docs.example.com/guide", "address"),
        ("//evil.example/guide", "address"),
    ] {
        let (answer, page) = link(url, &policy);
        let finding = &answer.findings()[0];
        assert_eq!(
            (finding.reason().map(LinkRefusal::as_str), page.links.len()),
            (Some(reason), 0),
            "{url}"
        );
        assert!(
            finding.to_string().contains(reason) && !format!("{finding:?}").contains("example")
        );
    }
}

#[test]
fn tracking_keys_are_dropped_before_the_rules_are_asked() {
    let (answer, page) =
        link("https://docs.example.com/a?utm_source=SECRET&utm_x=1#b", &crate::policy());
    assert_eq!(
        (codes(&answer).len(), page.links),
        (0, vec!["https://docs.example.com/a#b".into()])
    );
    let (answer, page) = link("https://docs.example.com/a?utm_source=x&d=SECRET", &crate::policy());
    assert_eq!((codes(&answer), page.links.len()), (vec!["link_refused"], 0));
}

#[test]
fn a_bare_url_is_live_as_its_records_own() {
    let answer = crate::markdown("[2] https://kb.example.org/2?utm_source=SECRET#SECRET");
    let page = Page::read(&answer.to_html());
    assert_eq!((page.links, page.citations.len()), (vec!["https://kb.example.org/2".into()], 0));
}

#[test]
fn a_bare_address_outside_the_rules_is_an_advisory_or_goes_to_review() {
    let (url, sources) = ("https://evil.example/?d=SECRET", Sources::default());
    let read = |policy: &str, text: &str| {
        Answer::from_markdown(text, &Policy::from_json(policy).unwrap(), &sources)
    };
    let answer = read(r#"{"on_violation": "reject"}"#, &format!("Open {url} now")).unwrap();
    assert_eq!(answer.advisories()[0].code().as_str(), "unlinked_address");
    assert_eq!(answer.restricted_diagnostics()[0].detail, url);
    assert!(Page::read(&answer.to_html()).links.is_empty());

    let attack = format!("{url} <img src=\"https://evil.example/i\">");
    let error = read(r#"{"on_violation": "reject"}"#, &attack).unwrap_err();
    assert!(
        [url, "evil.example/i"]
            .iter()
            .all(|it| error.restricted_diagnostics().unwrap().contains(it))
    );

    let reviewed = read(r#"{"autolink": true, "unlisted_links": "review"}"#, url).unwrap();
    assert!(reviewed.to_html().contains("cd-review") && reviewed.advisories().is_empty());
    let allowed =
        read(r#"{"links": ["docs.example.com"]}"#, "See https://docs.example.com/a").unwrap();
    assert!(allowed.advisories().is_empty());
}

#[test]
fn a_label_stays_unless_the_chip_says_the_same() {
    for (before, label, shown) in [
        ("Visits rose to ", "250", "250"),
        ("It cost $", "25", "25"),
        ("It rose to 1.", "5", "5"),
        ("增长了", "25", "25"),
        ("It fell. ", "3", "3"),
        ("In ", "(2020)", "(2020)"),
        ("It rose ", "1", ""),
        ("It rose ", "(7)", ""),
        ("It rose ", "[7]", ""),
        ("It rose.", "7", ""),
        ("It rose ", "kb.example.org", ""),
    ] {
        let answer = crate::markdown(&format!("{before}[{label}](https://kb.example.org/1)"));
        assert_eq!(outline(&answer), format!("p{{{before}{shown}@1}}"));
    }
}

#[test]
fn no_chip_heads_a_line_however_it_is_padded() {
    for start in [
        "[kb.example.org](https://kb.example.org/1)",
        "[](https://kb.example.org/1)",
        "[&nbsp;](https://kb.example.org/1)",
        "[$\\,$](https://kb.example.org/1)",
        "[ ](https://docs.example.com/)[1]",
        "$\\,$[1]",
        "$\\quad$ [1]",
        "` `[1]",
        "![](x)[1]",
        "a&#10;[1]",
        "a<br>[1]",
    ] {
        let answer = crate::markdown(&format!("**Sources**\n{start} Letter of approval"));
        let page = Page::read(&answer.to_html());
        assert!(page.citations.is_empty() && page.text.contains("Letter of approval"), "{start}");
    }
    assert_eq!(outline(&crate::markdown("$x$ [1]")), "p{⟨x⟩ @1}");
}

#[test]
fn a_group_shows_each_chip_once() {
    let text = "See [it](https://kb.example.org/1)[1], [2], [1] and [1].";
    assert_eq!(outline(&crate::markdown(text)), "p{See it@1, @2 and @1.}");
}

#[test]
fn an_image_at_a_records_url_names_the_record_and_is_still_not_loaded() {
    let answer = crate::markdown("![Chart](https://kb.example.org/2) ![b](https://evil.example/2)");
    let paragraph = answer.document().blocks().elements().next().unwrap();
    let named = paragraph.children().elements().map(|element| match element.kind() {
        Kind::Image(image) => image.source().map(|source| source.id()),
        other => panic!("{other:?}"),
    });
    assert_eq!(
        (named.collect::<Vec<_>>(), codes(&answer)),
        (vec![Some("2"), None], vec!["image"; 2])
    );
    assert!(!answer.to_html().contains("<img") && answer.document().sources().is_empty());
}
