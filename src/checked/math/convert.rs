//! Rebuilds the converter's tree from our own closed set. None of its markup passes through.

use std::borrow::Cow;
use std::sync::LazyLock;

use katex::dom_tree::HtmlDomNode;
use katex::mathml_tree::{MathDomNode, MathNode as Element, MathNodeType as Type};
use katex::{KatexContext, OutputFormat, Settings, StrictSetting};

use super::tex::Prepared;
use super::{MathElement, MathFlag, MathNode, MathTag, alphabet, table};
use crate::checked::Text;
use crate::unicode::is_alphanumeric;

/// Renderers recurse over the result.
const MAX_DEPTH: usize = 48;
const FUNCTION_APPLICATION: &str = "\u{2061}";
/// The stroke of `\not`, which the converter joins to the sign after it if it can.
const NEGATION: char = '\u{338}';

pub(super) fn to_mathml(prepared: &Prepared, is_display: bool) -> Option<Vec<MathNode>> {
    static CONTEXT: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);
    let source = &prepared.tex;
    let settings = Settings::builder()
        .output(OutputFormat::Mathml)
        // `\tag` parses only in display mode. The `math` element sets the size.
        .display_mode(is_display || source.contains("\\tag"))
        .strict(StrictSetting::Bool(false))
        .max_expand(4 * source.len() + 100)
        .build();
    let span = katex::render_to_dom_tree(&CONTEXT, source, &settings).ok()?;
    let root = span.children.iter().find_map(|child| match child {
        HtmlDomNode::MathML(math) => Some(math),
        HtmlDomNode::DomSpan(span) => span.children.iter().find_map(|child| match child {
            HtmlDomNode::MathML(math) => Some(math),
            _ => None,
        }),
        _ => None,
    })?;
    // The list of commands is the rule. This catches a letter or digit lost in some other way.
    rebuild_all(&root.children, 0).filter(|nodes| letters(nodes) >= prepared.letters)
}

fn letters(nodes: &[MathNode]) -> usize {
    let count = |node: &MathNode| match node {
        MathNode::Text(text) => text.chars().filter(|&c| is_alphanumeric(c)).count(),
        MathNode::Element(element) => letters(&element.children),
    };
    nodes.iter().map(count).sum()
}

fn rebuild_all(nodes: &[MathDomNode], depth: usize) -> Option<Vec<MathNode>> {
    let mut rebuilt = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let next_is_bracket =
            || nodes.get(index + 1).is_some_and(|next| text_of(next).starts_with('('));
        match node {
            MathDomNode::Text(text) => rebuilt.push(token_text(&text.text, None)),
            MathDomNode::Space(space) => rebuilt.push(self::space(space.width)),
            MathDomNode::Fragment(fragment) => {
                rebuilt.extend(rebuild_all(&fragment.children, depth)?)
            }
            MathDomNode::Math(element) => match element.node_type {
                Type::Annotation => {}
                Type::Semantics => rebuilt.extend(rebuild_all(&element.children, depth)?),
                // Browsers leave no gap in `sin x`.
                Type::Mo if text_of(node) == FUNCTION_APPLICATION => {
                    rebuilt.push(space(if next_is_bracket() { 0.0 } else { 0.17 }));
                }
                // They also space the sign of `x = -1` as if it subtracted.
                Type::Mo if index > 0 && is_sign(node) && expects_operand(&nodes[index - 1]) => {
                    rebuilt.push(self::node(
                        MathTag::Mo,
                        vec![MathFlag::Tight],
                        vec![token_text(&text_of(node), None)],
                    ));
                }
                _ => rebuilt.push(rebuild(element, depth + 1)?),
            },
        }
    }
    Some(rebuilt)
}

fn rebuild(element: &Element, depth: usize) -> Option<MathNode> {
    if depth > MAX_DEPTH {
        return None;
    }
    if let (Type::Menclose, [MathDomNode::Math(table)]) = (element.node_type, &*element.children)
        && table.node_type == Type::Mtable
        && flags(element).is_empty()
    {
        return rebuild_table(table, attribute(element, "notation")?, depth);
    }
    let tag = match element.node_type {
        Type::Mi | Type::Mn | Type::Mo | Type::Mtext => return token(element, depth),
        Type::Mtable => return rebuild_table(element, "", depth),
        // A line break that no row took would join the figures on each side of it.
        Type::Mspace if attribute(element, "linebreak").is_some() => return None,
        Type::Mspace => return Some(space(ems(element, "width"))),
        Type::Mphantom => return Some(room_for(element)),
        Type::Mglyph | Type::Math | Type::Semantics | Type::Annotation => return None,
        Type::Mrow | Type::Mstyle | Type::Mpadded | Type::Menclose => MathTag::Mrow,
        Type::Mlabeledtr => MathTag::Mtr,
        other => *MathTag::ALL.iter().find(|tag| tag.as_str() == other.as_ref())?,
    };
    if tag == MathTag::Mrow && element.children.iter().any(is_line_break) {
        return stack_lines(element, depth);
    }
    let mut children = rebuild_all(&element.children, depth)?;
    let flags = flags(element);
    if let Some(line) = drawn_line(element) {
        children.truncate(1);
        return Some(node(MathTag::Mrow, vec![line], children));
    } else if tag == MathTag::Mrow && flags.is_empty() && children.len() == 1 {
        return children.pop();
    }
    Some(node(tag, flags, children))
}

fn token(element: &Element, depth: usize) -> Option<MathNode> {
    let is_text = |child: &MathDomNode| matches!(child, MathDomNode::Text(_));
    if !element.children.iter().all(is_text) {
        // `\mathrel{...}` and the like wrap more than characters.
        let children =
            rebuild_all(&element.children, depth)?.into_iter().map(|child| match child {
                MathNode::Text(_) => node(MathTag::Mtext, Vec::new(), vec![child]),
                MathNode::Element(_) => child,
            });
        return Some(node(MathTag::Mrow, Vec::new(), children.collect()));
    }
    let text = text_of_all(&element.children);
    if text.starts_with(NEGATION) {
        return None;
    }
    let (mut flags, mut variant) = (flags(element), attribute(element, "mathvariant"));
    let tag = match element.node_type {
        Type::Mi => MathTag::Mi,
        Type::Mn => MathTag::Mn,
        Type::Mo => MathTag::Mo,
        _ => {
            // Words keep their own letters, so that they can be searched and read aloud.
            flags.extend(variant.take().and_then(|variant| match variant {
                "bold" | "bold-italic" => Some(MathFlag::Bold),
                "italic" => Some(MathFlag::Italic),
                _ => None,
            }));
            MathTag::Mtext
        }
    };
    Some(node(tag, flags, vec![token_text(&text, variant)]))
}

fn token_text(text: &str, variant: Option<&str>) -> MathNode {
    let restyled: Option<String> =
        variant.map(|variant| text.chars().map(|c| alphabet::restyle(c, variant)).collect());
    MathNode::Text(Text::clean(restyled.as_deref().unwrap_or(text), "").0.as_str().to_owned())
}

fn flags(element: &Element) -> Vec<MathFlag> {
    let flag = |(name, value): (&String, &String)| match (name.as_str(), value.as_str()) {
        ("mathvariant", "normal") if element.node_type == Type::Mi => Some(MathFlag::Upright),
        ("stretchy", "true") => Some(MathFlag::Stretchy),
        ("stretchy", "false") => Some(MathFlag::Rigid),
        ("rspace", "0em" | "0") => Some(MathFlag::Tight),
        ("accent", "true") => Some(MathFlag::Accent),
        ("accentunder", "true") => Some(MathFlag::AccentUnder),
        ("linethickness", "0px" | "0em" | "0") => Some(MathFlag::NoBar),
        ("displaystyle", "true") => Some(MathFlag::DisplayStyle),
        ("displaystyle", "false") => Some(MathFlag::TextStyle),
        ("minsize", _) => Some(match ems(element, "minsize") {
            ..1.5 => MathFlag::Big,
            ..2.1 => MathFlag::Bigger,
            _ => MathFlag::Biggest,
        }),
        ("notation", "box") => Some(MathFlag::Boxed),
        ("notation", strike) if strike.contains("strike") => Some(MathFlag::Cancelled),
        ("columnalign", columns) if columns.starts_with("right left") => Some(MathFlag::Aligned),
        _ => None,
    };
    let mut flags: Vec<_> = element.attributes.iter().filter_map(flag).collect();
    // The converter's map has no order, and the output must.
    flags.sort_by_key(|flag| *flag as u8);
    flags
}

/// `edges` names the rules around it.
fn rebuild_table(element: &Element, edges: &str, depth: usize) -> Option<MathNode> {
    let mut rows = rebuild_all(&element.children, depth)?;
    let [alignments, column_rules, row_rules] = ["columnalign", "columnlines", "rowlines"]
        .map(|name| attribute(element, name).unwrap_or_default());
    table::style_cells(
        &mut rows,
        &table::Attributes { alignments, column_rules, row_rules, edges },
    );
    Some(node(MathTag::Mtable, flags(element), rows))
}

/// `\overline` and `\underline`. Few fonts can stretch the character, so a border draws it.
fn drawn_line(element: &Element) -> Option<MathFlag> {
    let flag = match element.node_type {
        Type::Mover => MathFlag::Overlined,
        Type::Munder => MathFlag::Underlined,
        _ => return None,
    };
    (text_of(element.children.get(1)?) == "\u{203e}").then_some(flag)
}

/// Browsers do not break a formula at `\\`, so its lines become rows.
fn stack_lines(element: &Element, depth: usize) -> Option<MathNode> {
    let row = |line: &[MathDomNode]| {
        let cell = node(MathTag::Mtd, Vec::new(), rebuild_all(line, depth + 2)?);
        Some(node(MathTag::Mtr, Vec::new(), vec![cell]))
    };
    let rows = element.children.split(is_line_break).map(row).collect::<Option<_>>()?;
    Some(node(MathTag::Mtable, vec![MathFlag::DisplayStyle], rows))
}

fn is_sign(node: &MathDomNode) -> bool {
    matches!(&*text_of(node), "−" | "+" | "±")
}

fn expects_operand(node: &MathDomNode) -> bool {
    matches!(node, MathDomNode::Math(element) if element.node_type == Type::Mo)
        && text_of(node).ends_with(|c| "=<>≤≥≈≠≡([{,×⋅→".contains(c))
}

fn is_line_break(node: &MathDomNode) -> bool {
    matches!(node, MathDomNode::Math(element) if attribute(element, "linebreak").is_some())
}

fn room_for(phantom: &Element) -> MathNode {
    space(text_of_all(&phantom.children).chars().count() as f64 / 2.0)
}

/// Rounds a width to one of five. A negative one would overprint, and becomes none.
fn space(ems: f64) -> MathNode {
    let width = match ems {
        ..0.1 => None,
        ..0.25 => Some(MathFlag::ThinSpace),
        ..0.7 => Some(MathFlag::WordSpace),
        ..1.5 => Some(MathFlag::Quad),
        _ => Some(MathFlag::DoubleQuad),
    };
    node(MathTag::Mspace, width.into_iter().collect(), Vec::new())
}

fn text_of(node: &MathDomNode) -> Cow<'_, str> {
    match node {
        MathDomNode::Text(text) => Cow::Borrowed(&text.text),
        MathDomNode::Space(_) => Cow::Borrowed(""),
        MathDomNode::Math(element) => text_of_all(&element.children),
        MathDomNode::Fragment(fragment) => text_of_all(&fragment.children),
    }
}

fn text_of_all(nodes: &[MathDomNode]) -> Cow<'_, str> {
    match nodes {
        [only] => text_of(only),
        _ => Cow::Owned(nodes.iter().map(text_of).collect()),
    }
}

fn attribute<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    element.attributes.get(name).map(String::as_str)
}

fn ems(element: &Element, name: &str) -> f64 {
    attribute(element, name).and_then(|size| size.strip_suffix("em")?.parse().ok()).unwrap_or(0.0)
}

fn node(tag: MathTag, flags: Vec<MathFlag>, children: Vec<MathNode>) -> MathNode {
    MathNode::Element(MathElement { tag, flags, children })
}
