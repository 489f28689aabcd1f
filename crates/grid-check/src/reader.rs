//! The words of a certificate, and limits on the time and memory that it can take up.

use std::io::{BufReader, Bytes, Read};

/// The longest text of a certificate.
pub const MAX_BYTES: usize = 400_000_000;
/// The most items of a list. It is also the most squares of a park's component, which limits the memory.
pub const MAX_ITEMS: usize = 1_000_000;
/// The most steps of work that the length of the text does not pay for. They take a few seconds.
const MAX_STEPS: usize = 400_000_000;
const MAX_WORD_BYTES: usize = 24;

/// An error names the line of the text, and says what is wrong there.
pub type Result<T> = std::result::Result<T, String>;

pub struct Reader<'a> {
    bytes: Bytes<BufReader<&'a mut dyn Read>>,
    bytes_read: usize,
    steps: usize,
    line_ends: usize,
    /// The latest word, and its line.
    word: String,
    line: usize,
}

impl<'a> Reader<'a> {
    pub fn open(text: &'a mut dyn Read, header: &str) -> Result<Reader<'a>> {
        let (bytes, word) = (BufReader::new(text).bytes(), String::new());
        let mut reader = Reader { bytes, bytes_read: 0, steps: 0, line_ends: 0, word, line: 1 };
        let meanings = ["a certificate", "in this format", "for this problem", "for this input"];
        for (word, meaning) in header.split_whitespace().zip(meanings) {
            // Format 2 only adds to the grammar of format 1.
            let found = reader.next_word()?;
            let is_same = found == word || (found, word) == ("1", "2");
            reader.require(is_same, &format!("the text is not {meaning}"))?;
        }
        Ok(reader)
    }

    /// Checks that nothing follows.
    pub fn close(mut self) -> Result<()> {
        let is_over = self.next_word()?.is_empty();
        self.require(is_over, "the text goes on after its end")
    }

    /// The next word, which must be one of `keywords`.
    pub fn keyword(&mut self, keywords: &[&'static str]) -> Result<&'static str> {
        let word = self.next_word()?;
        let found = keywords.iter().copied().find(|&keyword| keyword == word);
        found.ok_or_else(|| self.unexpected(&keywords.join(" or ")))
    }

    pub fn number(&mut self) -> Result<i64> {
        let number = self.next_word()?.parse::<i32>();
        number.map(i64::from).map_err(|_| self.unexpected("a whole number of 32 bits"))
    }

    /// A number from 0 to `end` − 1.
    pub fn below(&mut self, end: usize) -> Result<usize> {
        let number = usize::try_from(self.number()?).ok().filter(|&number| number < end);
        number.ok_or_else(|| self.unexpected(&format!("a number from 0 and below {end}")))
    }

    /// A number that is not negative.
    pub fn price(&mut self) -> Result<i64> {
        Ok(self.below(1 << 31)? as i64)
    }

    /// A count, and then so many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.below(MAX_ITEMS + 1)?).map(|_| item(self)).collect()
    }

    /// A list of distinct numbers below `end`, in rising order.
    pub fn rising(&mut self, end: usize) -> Result<Vec<usize>> {
        let numbers = self.list(|reader| reader.below(end))?;
        self.require(numbers.is_sorted_by(|a, b| a < b), "a list is not in rising order")?;
        Ok(numbers)
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        self.require(self.steps <= MAX_STEPS, "checking would take too long")
    }

    pub fn require(&self, condition: bool, cause: &str) -> Result<()> {
        if condition { Ok(()) } else { Err(self.error(cause)) }
    }

    /// It is empty at the end of the text.
    fn next_word(&mut self) -> Result<&str> {
        self.word.clear();
        while let Some(byte) = self.bytes.next() {
            let byte =
                byte.map_err(|cause| self.error(&format!("cannot read any further: {cause}")))?;
            self.bytes_read += 1;
            self.require(self.bytes_read <= MAX_BYTES, "the text is over 400 MB")?;
            self.line_ends += usize::from(byte == b'\n');
            if !byte.is_ascii_whitespace() {
                self.word.push(byte.into());
                self.line = self.line_ends + 1;
                self.require(self.word.len() <= MAX_WORD_BYTES, "a word is too long")?;
            } else if !self.word.is_empty() {
                break;
            }
        }
        Ok(&self.word)
    }

    fn unexpected(&self, expected: &str) -> String {
        let found = if self.word.is_empty() { "the end of the text" } else { &self.word };
        self.error(&format!("expected {expected}, but found {}", found.escape_debug()))
    }

    fn error(&self, cause: &str) -> String {
        format!("line {}: {cause}", self.line)
    }
}
