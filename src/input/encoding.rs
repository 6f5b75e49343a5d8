//! Turns the bytes of a file or a body into text.

use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Detection is slow, and gains nothing from more text than this.
const SAMPLE_BYTES: usize = 16 << 10;

/// `input` without its byte-order mark, and in UTF-8 if the mark was UTF-16's.
pub(crate) fn without_bom(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

pub(crate) fn decode(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    without_bom(input).read_to_end(&mut bytes)?;
    Ok(Decoder::default().decode(bytes))
}

pub(crate) fn read_file(path: impl AsRef<Path>) -> io::Result<String> {
    decode(std::fs::File::open(path)?)
}

/// Decodes a text piece by piece. What is not UTF-8 is in the encoding that an SGF's `CA` names, or
/// else in the likeliest one.
#[derive(Default)]
pub(crate) struct Decoder {
    declared: Option<&'static Encoding>,
}

impl Decoder {
    pub fn decode(&mut self, piece: Vec<u8>) -> String {
        let ascii = String::from_utf8_lossy(&piece);
        if ascii.contains("CA[") || ascii.contains("GM[") {
            let label = ascii.split_once("CA[").and_then(|(_, rest)| rest.split_once(']'));
            self.declared = label.and_then(|(label, _)| Encoding::for_label(label.as_bytes()));
        }
        String::from_utf8(piece).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            let encoding = self.declared.map_or_else(|| detect(bytes), Encoding::output_encoding);
            encoding.decode_without_bom_handling(bytes).0.into_owned()
        })
    }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], false);
    // A Western domain settles a close call for Latin-1, which is the standard of PGN and of SGF.
    detector.guess(Some(b"fr"), Utf8Detection::Deny)
}
