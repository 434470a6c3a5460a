//! Unpacking zlib data (RFC 1950 and 1951) with a limit, which `asefile` does without one.

/// `None` if it is damaged or is not exactly `size` bytes. The checksum is left to `asefile`.
pub fn inflate(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let bytes = packed.get(2..)?;
    let mut bits = Bits { bytes, at: 0 };
    let mut out: Vec<u8> = Vec::new();
    let fixed = fixed_codes();
    loop {
        let is_last = bits.take(1)? == 1;
        match bits.take(2)? {
            0 => out.extend(bits.stored()?),
            1 => unpack(&mut bits, &fixed, &mut out, size)?,
            2 => {
                let codes = given_codes(&mut bits)?;
                unpack(&mut bits, &codes, &mut out, size)?;
            }
            _ => return None,
        }
        if is_last || out.len() > size {
            return (out.len() == size).then_some(out);
        }
    }
}

struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: usize) -> Option<usize> {
        let mut value: usize = 0;
        for place in 0..count {
            value |= usize::from((self.bytes.get(self.at / 8)? >> (self.at % 8)) & 1) << place;
            self.at += 1;
        }
        Some(value)
    }

    fn stored(&mut self) -> Option<&[u8]> {
        self.at = self.at.next_multiple_of(8);
        let length = self.take(32)? & 0xFFFF;
        let start = self.at / 8;
        self.at += length * 8;
        self.bytes.get(start..start + length)
    }
}

/// A Huffman code: how many symbols have each length, and the symbols, the shortest first.
struct Code {
    counts: [usize; 16],
    symbols: Vec<usize>,
}

impl Code {
    fn new(lengths: &[usize]) -> Self {
        let mut symbols = Vec::from_iter((0..lengths.len()).filter(|&it| lengths[it] > 0));
        symbols.sort_by_key(|&it| lengths[it]);
        let mut counts = [0; 16];
        symbols.iter().for_each(|&it| counts[lengths[it]] += 1);
        Self { counts, symbols }
    }

    fn read(&self, bits: &mut Bits) -> Option<usize> {
        let (mut rank, mut shorter): (usize, usize) = (0, 0);
        for &count in &self.counts[1..] {
            rank = rank * 2 + bits.take(1)?;
            if rank < count {
                return Some(self.symbols[shorter + rank]);
            }
            rank -= count;
            shorter += count;
        }
        None
    }
}

fn fixed_codes() -> [Code; 2] {
    let lengths = [&[8; 144][..], &[9; 112], &[7; 24], &[8; 8]].concat();
    [Code::new(&lengths), Code::new(&[5; 30])]
}

fn given_codes(bits: &mut Bits) -> Option<[Code; 2]> {
    const ORDER: [usize; 19] = [
        16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
    ];
    let (literals, distances) = (bits.take(5)? + 257, bits.take(5)? + 1);
    let mut lengths = [0; 19];
    for &symbol in &ORDER[..bits.take(4)? + 4] {
        lengths[symbol] = bits.take(3)?;
    }
    let code = Code::new(&lengths);
    let mut lengths: Vec<usize> = Vec::new();
    while lengths.len() < literals + distances {
        let (length, times) = match code.read(bits)? {
            16 => (*lengths.last()?, 3 + bits.take(2)?),
            17 => (0, 3 + bits.take(3)?),
            18 => (0, 11 + bits.take(7)?),
            length => (length, 1),
        };
        lengths.resize(lengths.len() + times, length);
    }
    let (first, second) = lengths.split_at(literals);
    (second.len() == distances).then(|| [first, second].map(Code::new))
}

fn unpack(bits: &mut Bits, codes: &[Code; 2], out: &mut Vec<u8>, size: usize) -> Option<()> {
    while out.len() <= size {
        let length = match codes[0].read(bits)? {
            byte @ 0..256 => {
                out.push(byte as u8);
                continue;
            }
            256 => return Some(()),
            symbol @ 257..285 => 3 + widen(bits, symbol - 257, 4)?,
            285 => 258,
            _ => return None,
        };
        let symbol = codes[1].read(bits)?;
        let start = out.len().checked_sub(1 + widen(bits, symbol, 2)?)?;
        (start..start + length).for_each(|at| out.push(out[at]));
    }
    None
}

/// The number that a length's or distance's symbol stands for. Each `step` symbols add a bit.
fn widen(bits: &mut Bits, symbol: usize, step: usize) -> Option<usize> {
    match (symbol / step).checked_sub(1) {
        None => Some(symbol),
        Some(extra) => Some(((step + symbol % step) << extra) + bits.take(extra)?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use miniz_oxide::deflate::compress_to_vec_zlib;

    #[test]
    fn data_unpacks_only_at_the_size_that_is_expected() {
        for size in [0, 1, 40, 100_000] {
            let data = Vec::from_iter((0..size).map(|it: usize| ((it / 3).pow(2) % 9973) as u8));
            for level in [0, 1, 6] {
                let packed = compress_to_vec_zlib(&data, level);
                assert_eq!(inflate(&packed, size).as_ref(), Some(&data));
                assert_eq!(inflate(&packed, size + 1), None);
                assert_eq!(inflate(&packed, size / 2).is_some(), size == 0);
            }
        }
    }
}
