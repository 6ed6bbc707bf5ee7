//! What is known to keep its meaning: the commands in `commands.txt`, environments, colours and lengths.

use std::sync::LazyLock;

use foldhash::HashMap;

/// The sections of `commands.txt`, which explains them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Symbol { is_letter: bool, is_macro: bool },
    Layout,
    Set,
    Text,
    Style,
    Colour,
    Space,
    Phantom,
}

impl Command {
    pub fn named(name: &str) -> Option<Self> {
        static KNOWN: LazyLock<HashMap<&str, Command>> = LazyLock::new(|| listed().collect());
        KNOWN.get(name).copied()
    }

    fn of_section(section: &str) -> Option<Self> {
        Some(match section {
            "letter" => Self::Symbol { is_letter: true, is_macro: false },
            "sign" => Self::Symbol { is_letter: false, is_macro: false },
            "letter-macro" => Self::Symbol { is_letter: true, is_macro: true },
            "sign-macro" => Self::Symbol { is_letter: false, is_macro: true },
            "layout" => Self::Layout,
            "set" => Self::Set,
            "text" => Self::Text,
            "style" => Self::Style,
            "colour" => Self::Colour,
            "space" => Self::Space,
            "phantom" => Self::Phantom,
            _ => return None,
        })
    }
}

pub(super) fn listed() -> impl Iterator<Item = (&'static str, Command)> {
    let section = |section: &'static str| {
        let (title, body) = section.split_once(']')?;
        let command = Command::of_section(title)?;
        let names = body.split('#').next()?.split_ascii_whitespace();
        Some(names.map(move |name| (name, command)))
    };
    include_str!("commands.txt").split('[').filter_map(section).flatten()
}

/// What follows the name of an environment.
#[derive(Debug, Clone, Copy)]
pub(super) enum Columns {
    Implied,
    Alignments,
    Count,
}

/// The converter's name for an environment. It would drop the numbers of a numbered one.
pub(super) fn environment(name: &str) -> Option<(&str, Columns)> {
    Some(match name.trim_end_matches('*') {
        "align" | "aligned" | "split" | "eqnarray" | "flalign" => ("aligned", Columns::Implied),
        "gather" | "gathered" | "multline" | "equation" | "displaymath" => {
            ("gathered", Columns::Implied)
        }
        "alignat" | "alignedat" => ("alignedat", Columns::Count),
        name @ ("array" | "darray" | "subarray") => (name, Columns::Alignments),
        _ => {
            let is_known = matches!(
                name,
                "matrix"
                    | "pmatrix"
                    | "bmatrix"
                    | "Bmatrix"
                    | "vmatrix"
                    | "Vmatrix"
                    | "smallmatrix"
            ) || matches!(name, "cases" | "dcases" | "rcases" | "drcases");
            return is_known.then_some((name, Columns::Implied));
        }
    })
}

/// Spellings that the converter lacks, or gets wrong.
pub(super) fn synonym(name: &str) -> Option<&'static str> {
    Some(match name {
        "mbox" => "text",
        "pmb" => "boldsymbol",
        _ => return None,
    })
}

/// Any other word in its place would be dropped with the colour.
pub(super) fn is_colour(name: &str) -> bool {
    const NAMES: &str = "black blue brown cyan darkblue darkgray darkgreen darkred gold gray green \
        grey lightgray lime magenta maroon navy olive orange pink purple red teal violet white yellow";
    match name.strip_prefix('#') {
        Some(hex) => matches!(hex.len(), 3 | 6) && hex.bytes().all(|it| it.is_ascii_hexdigit()),
        None => NAMES.split(' ').any(|known| known.eq_ignore_ascii_case(name)),
    }
}

/// What follows the length that `tex` starts with. A negative length would overprint, and a long
/// one would push the rest out of sight.
pub(super) fn after_length(tex: &str) -> Option<&str> {
    const MAX_POINTS: u32 = 150;
    const MAX_DIGITS: usize = 8;
    let digits = tex.find(|c: char| !c.is_ascii_digit() && c != '.')?;
    let (number, rest) = tex.split_at(digits);
    let (unit, rest) = rest.trim_ascii_start().split_at_checked(2)?;
    let points = match unit {
        "mu" | "pt" | "px" => 1,
        "mm" => 3,
        "ex" => 5,
        "em" => 10,
        "cm" => 29,
        "in" => 73,
        _ => return None,
    };
    let whole = number.split('.').next()?.parse::<u32>().unwrap_or(0);
    ((1..=MAX_DIGITS).contains(&digits) && whole <= MAX_POINTS / points).then_some(rest)
}
