//! How an ordered list counts.

use super::tokens::Tag;

#[derive(Debug, Clone, Copy)]
pub(super) struct Numbering {
    start: Option<i32>,
    is_reversed: bool,
    /// The list's `type`, which is its spelling of 1: `1`, `a`, `A`, `i` or `I`.
    one: char,
}

impl Numbering {
    pub fn of(list: &Tag) -> Self {
        Self {
            start: list.integer("start"),
            is_reversed: list.attribute("reversed").is_some(),
            one: list.attribute("type").and_then(|it| it.parse().ok()).unwrap_or('1'),
        }
    }

    pub fn first(self, items: usize) -> i32 {
        self.start.unwrap_or(if self.is_reversed { items as i32 } else { 1 })
    }

    pub fn after(self, number: i32) -> i32 {
        number.saturating_add(if self.is_reversed { -1 } else { 1 })
    }

    pub fn is_decimal(self) -> bool {
        !matches!(self.one, 'a' | 'A' | 'i' | 'I')
    }

    /// What a browser puts before the item.
    pub fn marker(self, number: i32) -> String {
        let spelled = match (self.one, number) {
            ('a' | 'A', 1..) => letters(number),
            ('i' | 'I', 1..4000) => roman(number),
            _ => number.to_string(),
        };
        (if self.one.is_uppercase() { spelled.to_ascii_uppercase() } else { spelled }) + ". "
    }
}

fn letters(number: i32) -> String {
    let before = if number > 26 { letters((number - 1) / 26) } else { String::new() };
    format!("{before}{}", char::from(b'a' + ((number - 1) % 26) as u8))
}

fn roman(mut number: i32) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut spelled = String::new();
    for (value, digits) in values.into_iter().zip("m cm d cd c xc l xl x ix v iv i".split(' ')) {
        spelled += &digits.repeat((number / value) as usize);
        number %= value;
    }
    spelled
}
