//! The format of a file of weights: a line that names it, a byte with the size of a number, and then
//! little-endian numbers to the end. They are 16-bit integers or 32-bit floats, in an order that is up
//! to the network.

use bytemuck::Pod;

const NAME: &[u8] = b"minimaxd weights 1\n";
/// Where the numbers begin.
const HEADER_BYTES: usize = NAME.len() + 1;

/// A type that weights are stored in.
pub trait Weight: Pod {
    /// Converts from the machine's byte order to little-endian, or back.
    fn to_little_endian(self) -> Self;
}

impl Weight for i16 {
    fn to_little_endian(self) -> Self {
        self.to_le()
    }
}

impl Weight for f32 {
    fn to_little_endian(self) -> Self {
        Self::from_bits(self.to_bits().to_le())
    }
}

/// Whether `file` holds just `count` weights of this type. An embedded file is checked as it is compiled.
pub const fn holds<W: Weight>(file: &[u8], count: usize) -> bool {
    let mut index = 0;
    while index < NAME.len() && index < file.len() && file[index] == NAME[index] {
        index += 1;
    }
    index == NAME.len()
        && file.len() == HEADER_BYTES + count * size_of::<W>()
        && file[index] as usize == size_of::<W>()
}

/// Fills `weights` from `file`, and tells whether that held just so many.
pub fn read<'a, W: Weight>(file: &[u8], weights: impl IntoIterator<Item = &'a mut W>) -> bool {
    let mut stored = file.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(size_of::<W>());
    let mut count = 0;
    for weight in weights {
        let Some(bytes) = stored.next() else { return false };
        *weight = bytemuck::pod_read_unaligned::<W>(bytes).to_little_endian();
        count += 1;
    }
    holds::<W>(file, count)
}

/// The file that holds `weights`.
pub fn write<W: Weight>(weights: impl IntoIterator<Item = W>) -> Vec<u8> {
    let numbers: Vec<_> = weights.into_iter().map(W::to_little_endian).collect();
    [NAME, &[size_of::<W>() as u8], bytemuck::cast_slice(&numbers)].concat()
}
