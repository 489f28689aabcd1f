//! Reading files as people save them, up to a limit on their size.

use crate::judge::earliest_fault;
use anyhow::{Result, anyhow};
use encoding_rs::{DecoderResult, UTF_8};
use grid_core::{ParseError, Problem, text::Lines};
use sha2::{Digest, Sha256, digest::Output};
use std::fs::File;
use std::io::{self, Read};
use std::{fmt::Display, path::Path, time::Instant};

/// Over twice the largest input in UTF-16 with CRLF.
const MAX_INPUT_BYTES: usize = 32 << 20;
/// A cell of an answer takes 22 bytes at most in UTF-16 with CRLF; the rest allows for padding.
const ANSWER_BYTES_PER_CELL: usize = 48;
const ANSWER_BYTES_SPARE: usize = 1 << 20;

/// Names the file that an error is about.
pub trait InFile<T> {
    /// The same result, with `path` in front of any error.
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        let name = if path == Path::new("-") { Path::new("stdin") } else { path };
        self.map_err(|cause| anyhow!("{}: {cause}", name.display()))
    }
}

/// Reads an input from a file, or from standard input if `path` is `-`. Also returns the moment at which
/// its last byte arrived, which starts a solver's clock.
pub fn read_input<P: Problem>(path: &Path) -> Result<(P::Input, Instant)> {
    let bytes = read_bytes(path, MAX_INPUT_BYTES)?;
    let arrived = Instant::now();
    let (text, flaw) = decode(&bytes, MAX_INPUT_BYTES, true);
    let input = match (text.parse::<P::Input>(), flaw) {
        (parsed, None) => parsed,
        // An earlier fault, such as a size over the limit, says more than "too long" does.
        (Err(earlier), Some(flaw)) if earlier.line < flaw.line => Err(earlier),
        (_, Some(flaw)) => Err(flaw),
    };
    Ok((input.in_file(path)?, arrived))
}

/// Reads the text of an answer to `input` from a file, or from standard input if `path` is `-`.
/// Bytes that are not text, or too many of them, are a fault of the answer.
pub fn read_answer<P: Problem>(
    input: &P::Input,
    path: &Path,
) -> Result<Result<String, ParseError>> {
    Ok(answer_text::<P>(input, &read_answer_bytes::<P>(input, path)?))
}

/// Reads as many bytes as show whether an answer to `input` is too long.
pub fn read_answer_bytes<P: Problem>(input: &P::Input, path: &Path) -> Result<Vec<u8>> {
    read_bytes(path, answer_limit::<P>(input))
}

/// The bytes of an answer as far as they are text.
pub fn answer_start<P: Problem>(input: &P::Input, bytes: &[u8]) -> String {
    decode(bytes, answer_limit::<P>(input), true).0
}

/// The text of an answer, or its first fault if it is not all text or is too long.
pub fn answer_text<P: Problem>(input: &P::Input, bytes: &[u8]) -> Result<String, ParseError> {
    match decode(bytes, answer_limit::<P>(input), true) {
        (text, None) => Ok(text),
        (text, Some(flaw)) => {
            let earlier = text.parse::<P::Output>().err().filter(|other| other.line < flaw.line);
            Err(earliest_fault::<P>(input, &text, earlier.unwrap_or(flaw)))
        }
    }
}

/// Reads a small text file.
pub fn read_text(path: &Path) -> Result<String> {
    whole_text(&read_bytes(path, MAX_INPUT_BYTES)?, MAX_INPUT_BYTES).in_file(path)
}

pub(crate) fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The hash of what `reader` gives, which is not held in memory.
pub(crate) fn sha256_of(reader: io::Result<impl Read>) -> Option<Output<Sha256>> {
    let mut hasher = Sha256::new();
    io::copy(&mut reader.ok()?, &mut hasher).ok()?;
    Some(hasher.finalize())
}

/// No answer to `input` needs more bytes.
pub(crate) fn answer_limit<P: Problem>(input: &P::Input) -> usize {
    ANSWER_BYTES_PER_CELL * P::longest_answer(input) + ANSWER_BYTES_SPARE
}

fn whole_text(bytes: &[u8], limit: usize) -> Result<String, ParseError> {
    let (text, flaw) = decode(bytes, limit, true);
    flaw.map_or(Ok(text), Err)
}

/// The text of a file whose writer may have been killed in the middle of a character.
pub(crate) fn decode_unfinished(bytes: &[u8]) -> Result<String, ParseError> {
    let (text, flaw) = decode(bytes, usize::MAX, false);
    flaw.map_or(Ok(text), Err)
}

/// Reads up to one byte more than `limit`.
pub(crate) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes))
        .in_file(path)?;
    Ok(bytes)
}

/// The file at `path`, or standard input if that is `-`.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, up to the first flaw if there is one.
fn decode(bytes: &[u8], limit: usize, is_finished: bool) -> (String, Option<ParseError>) {
    let mut decoder = UTF_8.new_decoder();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.expect("the bytes fit in memory"));
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, is_finished);
    let cause = if bytes.len() > limit {
        format!("the text goes on past the limit of {limit} bytes")
    } else if result != DecoderResult::InputEmpty {
        "the bytes here are not text in UTF-8, or in UTF-16 with a byte-order mark".to_owned()
    } else {
        return (text, None);
    };
    // A stand-in for the flaw, so that its line is not blank.
    text.push(char::REPLACEMENT_CHARACTER);
    let line = Lines::new(&text).last().map_or(1, |line| line.number);
    (text, Some(ParseError::new(line, cause)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unfinished_file_may_end_inside_a_character() {
        assert_eq!(decode_unfinished(b"\xef\xbf\xbd\n\xc3"), Ok("\u{fffd}\n".into()));
        assert_eq!(decode_unfinished(b"1\n\xc3\n").unwrap_err().line, 2);
        assert_eq!(whole_text(b"1\n\xc3", 99).unwrap_err().line, 2);
    }

    #[test]
    fn flaws_are_placed_on_their_line() {
        let line = |bytes: &[u8], limit| whole_text(bytes, limit).unwrap_err().line;
        assert_eq!(line(b"1\r\n2\r\n\xe9", 99), 3);
        assert_eq!(line(b"\xff\xfe1\0\n\0\0\xd81\0", 99), 2);
        assert_eq!(line(b"\xfe\xff\x001\0\n\0", 99), 2);
        assert_eq!(line(b"1\n2\n3", 4), 3);
    }
}
