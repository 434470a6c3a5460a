//! Unpacks zlib and gzip data (RFC 1950 to 1952), giving up as soon as it grows over a limit.

/// None if it is damaged or longer than the limit. Like Tiled, it takes either kind for either.
pub fn unpack(packed: &[u8], limit: usize) -> Option<Vec<u8>> {
    let is_gzip = packed.starts_with(&[0x1f, 0x8b]);
    let bytes = if is_gzip {
        gzip_body(packed)?
    } else {
        packed.get(2..)?
    };
    let mut bits = Bits { bytes, at: 0 };
    let unpacked = inflate(&mut bits, limit)?;
    let sum = match is_gzip {
        true => crc(&unpacked).to_le_bytes(),
        false => adler(&unpacked).to_be_bytes(),
    };
    (bits.whole_bytes(4)? == sum).then_some(unpacked)
}

fn gzip_body(packed: &[u8]) -> Option<&[u8]> {
    let (flags, mut rest) = (*packed.get(3)?, packed.get(10..)?);
    if flags & 4 != 0 {
        rest = rest.get(2 + usize::from(u16::from_le_bytes(*rest.first_chunk()?))..)?;
    }
    // A name and a comment.
    for _ in 0..(flags & 24).count_ones() {
        rest = rest.get(rest.iter().position(|it| *it == 0)? + 1..)?;
    }
    rest.get(usize::from(flags & 2)..)
}

fn crc(bytes: &[u8]) -> u32 {
    let shift = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xedb8_8320);
    !(bytes.iter()).fold(!0, |sum, it| (0..8).fold(sum ^ u32::from(*it), shift))
}

fn adler(bytes: &[u8]) -> u32 {
    let (mut low, mut high): (u32, u32) = (1, 0);
    for byte in bytes {
        low = (low + u32::from(*byte)) % 65_521;
        high = (high + low) % 65_521;
    }
    (high << 16) | low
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

    fn whole_bytes(&mut self, count: usize) -> Option<&[u8]> {
        let start = self.at.div_ceil(8);
        self.at = (start + count) * 8;
        self.bytes.get(start..start + count)
    }
}

/// A Huffman code: the symbols of each length of code.
struct Code([Vec<usize>; 16]);

impl Code {
    fn new(lengths: &[usize]) -> Self {
        let mut symbols: [Vec<usize>; 16] = Default::default();
        for (symbol, length) in lengths.iter().enumerate() {
            symbols[*length].push(symbol);
        }
        Self(symbols)
    }

    fn read(&self, bits: &mut Bits) -> Option<usize> {
        let mut index: usize = 0;
        for symbols in &self.0[1..] {
            index = index * 2 + bits.take(1)?;
            match symbols.get(index) {
                Some(symbol) => return Some(*symbol),
                None => index -= symbols.len(),
            }
        }
        None
    }
}

fn inflate(bits: &mut Bits, limit: usize) -> Option<Vec<u8>> {
    let runs: [&[usize]; 4] = [&[8; 144], &[9; 112], &[7; 24], &[8; 8]];
    let fixed = [Code::new(&runs.concat()), Code::new(&[5; 30])];
    let mut out: Vec<u8> = Vec::new();
    while out.len() <= limit {
        let is_last = bits.take(1)? == 1;
        match bits.take(2)? {
            0 => {
                let length = u16::from_le_bytes(*bits.whole_bytes(4)?.first_chunk()?);
                out.extend(bits.whole_bytes(length.into())?);
            }
            1 => block(bits, &fixed, &mut out, limit)?,
            2 => {
                let codes = codes(bits)?;
                block(bits, &codes, &mut out, limit)?;
            }
            _ => return None,
        }
        if is_last {
            return (out.len() <= limit).then_some(out);
        }
    }
    None
}

/// A block's own codes, for bytes and lengths and then for distances.
fn codes(bits: &mut Bits) -> Option<[Code; 2]> {
    const ORDER: [usize; 19] = [
        16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
    ];
    let (first, second) = (bits.take(5)? + 257, bits.take(5)? + 1);
    let mut lengths = [0; 19];
    for symbol in &ORDER[..bits.take(4)? + 4] {
        lengths[*symbol] = bits.take(3)?;
    }
    let code = Code::new(&lengths);
    let mut lengths: Vec<usize> = Vec::new();
    while lengths.len() < first + second {
        let (length, times) = match code.read(bits)? {
            16 => (*lengths.last()?, 3 + bits.take(2)?),
            17 => (0, 3 + bits.take(3)?),
            18 => (0, 11 + bits.take(7)?),
            length => (length, 1),
        };
        lengths.resize(lengths.len() + times, length);
    }
    Some([&lengths[..first], &lengths[first..first + second]].map(Code::new))
}

fn block(bits: &mut Bits, codes: &[Code; 2], out: &mut Vec<u8>, limit: usize) -> Option<()> {
    while out.len() <= limit {
        let length = match codes[0].read(bits)? {
            byte @ 0..256 => {
                out.push(byte as u8);
                continue;
            }
            256 => return Some(()),
            symbol @ 257..285 => 3 + amount(bits, symbol - 257, 4)?,
            285 => 258,
            _ => return None,
        };
        let symbol = codes[1].read(bits)?;
        let start = out.len().checked_sub(1 + amount(bits, symbol, 2)?)?;
        for index in start..start + length {
            out.push(out[index]);
        }
    }
    None
}

/// A length or a distance. After each `step` of symbols, one more bit follows the symbol.
fn amount(bits: &mut Bits, symbol: usize, step: usize) -> Option<usize> {
    match (symbol / step).checked_sub(1) {
        None => Some(symbol),
        Some(extra) => Some(((step + symbol % step) << extra) + bits.take(extra)?),
    }
}
