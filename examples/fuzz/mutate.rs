//! Random changes to a file's bytes, words and lines.

use std::ops::Range;

use fastrand::Rng;

const NUMBERS: &str = "0 1 2 3 4 5 6 -1 -2 255 256 65535 65536 999999 49999999 2147483647 \
    -2147483648 4294967295 4294967296 18446744073709551615 -9223372036854775808 0.5 1e-320 1e38 \
    1e308 1e999 nan 5120 5121 5122 5123 5125 5126 null [] {}";
const MARKS: [&[u8]; 12] = [
    b"\n",
    b"\r",
    b"\\\n",
    b"#",
    b" ",
    b"\0",
    b"\"",
    b",",
    b"\xef\xbb\xbf",
    b"\xc2\xa0",
    b"\xff\xfe",
    b"\xe2\x80\xa8",
];
const WORDS: [u32; 8] = [0, 1, 11, 0xff, 0x7f80_0000, 0x7fc0_0000, 0x7fff_ffff, u32::MAX];

/// Makes a few changes; most keep a text file well formed, so that they reach deep into a reader.
pub fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let is_number = |byte: u8| byte.is_ascii_digit() || b".-".contains(&byte);
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let is_line = |byte: u8| byte != b'\n';
    for _ in 0..[1, 1, 1, 2, 2, 3, 8][random.usize(..7)] {
        let at = random.usize(..=bytes.len());
        let after = |count: usize| at..bytes.len().min(at + count);
        let (range, new) = match random.u8(..16) {
            0..=6 => {
                let numbers: Vec<_> = NUMBERS.split_whitespace().collect();
                (run(bytes, random, is_number), numbers[random.usize(..numbers.len())].into())
            }
            7 | 8 => (run(bytes, random, is_word), bytes[run(bytes, random, is_word)].to_vec()),
            9 => (run(bytes, random, is_line), bytes[run(bytes, random, is_line)].to_vec()),
            10 => (run(bytes, random, is_line), Vec::new()),
            11 => {
                let line = run(bytes, random, is_line);
                let most = if random.u8(..20) == 0 { 100_000 / (line.len() + 1) + 2 } else { 3 };
                let copies = [&bytes[line.clone()], b"\n"].concat().repeat(random.usize(1..most));
                (line.start..line.start, copies)
            }
            12 => (at..at, MARKS[random.usize(..MARKS.len())].to_vec()),
            13 => (after(4), WORDS[random.usize(..WORDS.len())].to_le_bytes().to_vec()),
            14 => (after(1), vec![random.u8(..)]),
            _ => (after(1 << random.u8(..12)), Vec::new()),
        };
        bytes.splice(range, new);
    }
}

/// A random stretch of bytes that all pass `test`.
fn run(bytes: &[u8], random: &mut Rng, test: impl Fn(u8) -> bool) -> Range<usize> {
    let from = random.usize(..=bytes.len());
    let inside = (from..bytes.len()).find(|&index| test(bytes[index])).unwrap_or(bytes.len());
    let start = bytes[..inside].iter().rposition(|&byte| !test(byte)).map_or(0, |index| index + 1);
    start..(inside..bytes.len()).find(|&index| !test(bytes[index])).unwrap_or(bytes.len())
}
