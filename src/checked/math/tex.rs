//! Decides whether TeX may go to the converter and what that will cost, and mends what models get
//! wrong in it. Every build runs this, so that all agree on what a formula is.

use super::commands::{self, Columns, Command};
use super::{MAX_FORMULA_BYTES, chemistry};
use crate::unicode::is_alphanumeric;

/// The converter recurses, and so does this scan.
const MAX_BRACE_DEPTH: usize = 24;
/// A phantom of a sign or a digit or two is spacing. One with words in it would hide them.
const MAX_PHANTOM_LETTERS: usize = 2;

/// What the converter spends on each thing, as measured. A unit is about 0.2 µs.
mod work {
    pub const FORMULA: usize = 16;
    pub const CHARACTER: usize = 4;
    pub const SYMBOL: usize = 6;
    /// A group, a script or a cell.
    pub const GROUP: usize = 6;
    pub const LAYOUT: usize = 20;
    pub const MACRO: usize = 40;
    /// It copies what is in a group, so this many levels add the cost of the content once more.
    pub const LEVELS_PER_COPY: usize = 4;
}

/// TeX that uses only what is known to keep its meaning.
#[derive(Debug)]
pub(super) struct Prepared {
    /// As the converter needs it.
    pub tex: String,
    /// How many letters and digits a reader must see.
    pub letters: usize,
    pub work: usize,
    /// Whether the TeX as typed means the same, and hides nothing, in any other renderer.
    pub is_plain: bool,
}

impl Prepared {
    pub fn new(tex: &str) -> Option<Self> {
        if tex.len() > MAX_FORMULA_BYTES {
            return None;
        }
        let prepared = String::with_capacity(tex.len() + 8);
        let out = Self { tex: prepared, letters: 0, work: work::FORMULA, is_plain: true };
        let mut scan = Scan { rest: tex, out, depth: 0, environments: 0, has_script: false };
        scan.content(Mode::Math)?;
        (scan.rest.is_empty() && scan.environments == 0).then_some(scan.out)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mode {
    Math,
    /// Here `_`, `&` and `#` mean themselves.
    Text,
}

/// Each method gives `None` to refuse the formula.
struct Scan<'a> {
    rest: &'a str,
    out: Prepared,
    depth: usize,
    environments: usize,
    has_script: bool,
}

impl<'a> Scan<'a> {
    /// Reads to the end, or up to the brace that closes this group.
    fn content(&mut self, outer: Mode) -> Option<()> {
        let mut mode = outer;
        while let Some(c) = self.rest.chars().next().filter(|c| *c != '}') {
            if outer == Mode::Text && self.math_delimiter(mode) {
                mode = if mode == Mode::Text { Mode::Math } else { Mode::Text };
            } else if c == '{' {
                self.group(mode)?;
            } else if c == '\\' {
                self.command(mode)?;
            } else if mode == Mode::Math || !self.ligature() {
                self.rest = &self.rest[c.len_utf8()..];
                self.character(c, mode)?;
            }
        }
        Some(())
    }

    fn group(&mut self, mode: Mode) -> Option<()> {
        self.rest = self.rest.trim_ascii_start().strip_prefix('{')?;
        self.depth = Some(self.depth + 1).filter(|depth| *depth <= MAX_BRACE_DEPTH)?;
        self.write("{", work::GROUP);
        self.content(mode)?;
        self.rest = self.rest.strip_prefix('}')?;
        self.depth -= 1;
        self.write("}", 0);
        Some(())
    }

    /// Takes what starts or ends a formula inside words. A price starts none.
    fn math_delimiter(&mut self, mode: Mode) -> bool {
        let bracket = if mode == Mode::Text { "\\(" } else { "\\)" };
        let is_price = |rest: &&str| mode == Mode::Text && starts_with_digit(rest);
        let after_dollar = self.rest.strip_prefix('$').filter(|rest| !is_price(rest));
        let Some(rest) = after_dollar.or(self.rest.strip_prefix(bracket)) else { return false };
        self.rest = rest;
        self.write("$", work::LAYOUT);
        true
    }

    /// The converter would shift all the words after each of these.
    fn ligature(&mut self) -> bool {
        let ligatures = [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”")];
        let found = ligatures.iter().find(|(typed, _)| self.rest.starts_with(typed));
        let Some((typed, joined)) = found else { return false };
        self.rest = &self.rest[typed.len()..];
        self.write(joined, work::SYMBOL);
        true
    }

    fn character(&mut self, c: char, mode: Mode) -> Option<()> {
        self.out.letters += usize::from(is_alphanumeric(c));
        match c {
            // A model means "per cent". As a comment it would hide the rest of the line.
            '%' => {
                self.out.is_plain = false;
                self.out.tex.push('\\');
            }
            '_' | '&' | '#' if mode == Mode::Text => self.out.tex.push('\\'),
            '$' if starts_with_digit(self.rest) => self.out.tex.push('\\'),
            '$' | '#' => return None,
            '&' | '~' => self.charge(work::GROUP),
            '^' | '_' | '\'' => {
                self.has_script = true;
                self.charge(work::GROUP);
            }
            // TeX would set `1,000` as a list of two numbers.
            ',' if is_thousands_separator(&self.out.tex, self.rest) => {
                self.write("{,}", work::LAYOUT);
                return Some(());
            }
            '\0'..='\x7f' => {}
            _ => return self.wide_character(c, mode),
        }
        self.write(c.encode_utf8(&mut [0; 4]), work::CHARACTER);
        Some(())
    }

    fn wide_character(&mut self, c: char, mode: Mode) -> Option<()> {
        // The converter would show these as ordinary letters.
        if let Some(at) = "ℂℍℕℙℚℝℤ".chars().position(|it| it == c) {
            self.write(&format!("{{\\mathbb {}}}", &"CHNPQRZ"[at..=at]), work::LAYOUT);
            return Some(());
        }
        if is_script(c) && mode == Mode::Math {
            // It would take the place of a script that its base already has.
            let follows_script = self.has_script && !self.out.tex.ends_with(is_script);
            self.write(if follows_script { "{}" } else { "" }, work::GROUP);
        }
        let may_be_macro = matches!(c, '©' | '®' | '\u{2000}'..='\u{2bff}');
        let cost = if may_be_macro { work::MACRO } else { work::LAYOUT };
        self.write(c.encode_utf8(&mut [0; 4]), cost);
        // The converter would show "estimates" as "corresponds to".
        (c != '≙').then_some(())
    }

    fn command(&mut self, mode: Mode) -> Option<()> {
        // To the converter `@` is a letter, and no known name has one.
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'@';
        let length = self.rest[1..].bytes().take_while(is_letter).count();
        let (name, rest) = self.rest[1..].split_at_checked(length.max(1))?;
        self.rest = rest;
        match name {
            _ if length == 0 => self.control_symbol(name),
            "begin" => self.begin(),
            "end" => {
                let (name, _) = commands::environment(self.flat_argument()?)?;
                self.environments = self.environments.checked_sub(1)?;
                self.write(&format!("\\end{{{name}}}"), 0);
                Some(())
            }
            "tag" => self.tag(),
            "ce" => self.chemistry(),
            // Each looks at the next by recursion, with no limit.
            "dots" if rest.trim_ascii_start().starts_with("\\dots") => self.listed("ldots", mode),
            // The converter flattens the name, and would join its lines.
            "operatorname" if has_line_break(rest.trim_start_matches(['*', ' '])) => None,
            // The converter has another sign for it.
            "ncong" => self.listed("not", mode).and_then(|()| self.listed("cong", mode)),
            _ => self.listed(commands::synonym(name).unwrap_or(name), mode),
        }
    }

    fn control_symbol(&mut self, symbol: &str) -> Option<()> {
        let cost = match symbol {
            "{" | "}" | "|" | "$" | "%" | "&" | "#" | "_" | " " | "\t" | "\n" => work::SYMBOL,
            // Pulled back this far, a slash strikes through what is before it.
            "!" if self.rest.starts_with("\\!/") => return None,
            "," | ":" | ";" | "!" | ">" => work::MACRO,
            "\\" | "'" | "`" | "^" | "~" | "=" | "." | "\"" => work::LAYOUT,
            _ => return None,
        };
        self.out.tex.push('\\');
        self.write(symbol, cost);
        if symbol == "\\"
            && let Some(gap) = self.rest.strip_prefix('[')
        {
            self.rest = commands::after_length(gap)?.strip_prefix(']')?;
            self.write(" ", 0);
        }
        Some(())
    }

    fn listed(&mut self, name: &str, mode: Mode) -> Option<()> {
        let command = Command::named(name)?;
        let cost = match command {
            Command::Symbol { is_macro: false, .. } => work::SYMBOL,
            Command::Symbol { .. } | Command::Set | Command::Space => work::MACRO,
            _ => work::LAYOUT,
        };
        self.out.tex.push('\\');
        self.write(name, cost);
        self.out.is_plain &=
            !matches!(command, Command::Style | Command::Colour | Command::Phantom);
        match command {
            Command::Symbol { is_letter, .. } => self.out.letters += usize::from(is_letter),
            Command::Layout | Command::Style => {}
            Command::Set => self.group(mode)?,
            Command::Text => self.group(Mode::Text)?,
            Command::Colour => {
                self.flat_argument().filter(|name| commands::is_colour(name))?;
                self.write("{black}", work::GROUP);
            }
            Command::Space => self.length()?,
            Command::Phantom => {
                let shown = self.out.letters;
                self.group(mode)?;
                let hidden = std::mem::replace(&mut self.out.letters, shown) - shown;
                return (hidden <= MAX_PHANTOM_LETTERS).then_some(());
            }
        }
        Some(())
    }

    fn length(&mut self) -> Option<()> {
        let typed = self.rest.trim_ascii_start();
        self.rest = match typed.strip_prefix('{') {
            Some(braced) => commands::after_length(braced)?.strip_prefix('}')?,
            None => commands::after_length(typed)?,
        };
        self.write(&typed[..typed.len() - self.rest.len()], work::MACRO);
        Some(())
    }

    fn begin(&mut self) -> Option<()> {
        let (name, columns) = commands::environment(self.flat_argument()?)?;
        self.environments += 1;
        self.write(&format!("\\begin{{{name}}}"), work::MACRO);
        let columns = match columns {
            Columns::Implied => return Some(()),
            Columns::Alignments => {
                self.flat_argument().filter(|it| it.chars().all(|c| "lcr| ".contains(c)))?
            }
            // The converter allocates as many as it is asked for.
            Columns::Count => {
                self.flat_argument().filter(|it| matches!(it.as_bytes(), [b'1'..=b'9']))?
            }
        };
        self.write(&format!("{{{columns}}}"), work::GROUP * columns.len());
        Some(())
    }

    /// The converter shows one tag for the whole formula, so a row's own is written out at its end.
    fn tag(&mut self) -> Option<()> {
        let bare = self.rest.strip_prefix('*');
        self.rest = bare.unwrap_or(self.rest);
        if self.environments == 0 {
            self.write(if bare.is_some() { "\\tag*" } else { "\\tag" }, 2 * work::MACRO);
            return self.group(Mode::Text);
        }
        self.write(if bare.is_some() { "\\qquad\\text{" } else { "\\qquad\\text{(" }, work::MACRO);
        self.group(Mode::Text)?;
        self.write(if bare.is_some() { "}" } else { ")}" }, work::LAYOUT);
        let next = self.rest.trim_ascii_start();
        (next.starts_with("\\\\") || next.starts_with("\\end")).then_some(())
    }

    /// Takes an argument that is a name, and is not shown.
    fn flat_argument(&mut self) -> Option<&'a str> {
        let (argument, rest) = self.rest.trim_ascii_start().strip_prefix('{')?.split_once('}')?;
        self.rest = rest;
        Some(argument)
    }

    fn chemistry(&mut self) -> Option<()> {
        let (typed, rest) = braced(self.rest.trim_ascii_start())?;
        let reaction = Prepared::new(&chemistry::to_tex(typed)?)?;
        self.rest = rest;
        self.out.letters += reaction.letters;
        self.write(&format!("{{{}}}", reaction.tex), reaction.work);
        Some(())
    }

    fn write(&mut self, tex: &str, cost: usize) {
        self.out.tex.push_str(tex);
        self.charge(cost);
    }

    fn charge(&mut self, cost: usize) {
        self.out.work += cost * (1 + (self.depth + self.environments) / work::LEVELS_PER_COPY);
    }
}

/// What is in the braces that `tex` starts with, and what follows them.
pub(super) fn braced(tex: &str) -> Option<(&str, &str)> {
    let (inner, mut depth) = (tex.strip_prefix('{')?, 1);
    let end = inner.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&inner[..end], &inner[end + 1..]))
}

fn has_line_break(argument: &str) -> bool {
    braced(argument).is_some_and(|(name, _)| name.contains("\\\\") || name.contains("\\newline"))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn is_thousands_separator(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit())
        && after.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// Unicode's own superscripts and subscripts.
fn is_script(c: char) -> bool {
    matches!(c, '²' | '³' | '¹' | 'ʰ'..='ˤ' | 'ᴬ'..='ᶿ' | '⁰'..='ₜ' | 'ⱼ' | 'ⱽ')
}
