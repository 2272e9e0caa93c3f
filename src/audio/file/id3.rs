//! Steps over the tags that music players put around a file. A picture in one can look like sound.

const ID3V2_HEADER: usize = 10;
const ID3V2_HAS_FOOTER: u8 = 0x10;
const ID3V1_LENGTH: usize = 128;
const APE_FOOTER: usize = 32;
const APE_HAS_HEADER: u8 = 0x80;

/// The length of the ID3v2 tags that `file` starts with.
pub(super) fn leading_length(file: &[u8]) -> usize {
    let mut length = 0;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) =
        file[length..].first_chunk::<ID3V2_HEADER>()
    {
        // The size has seven bits in each byte.
        let size = size
            .iter()
            .fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if flags & ID3V2_HAS_FOOTER == 0 {
            0
        } else {
            ID3V2_HEADER
        };
        length = file.len().min(length + ID3V2_HEADER + size + footer);
    }
    length
}

/// `file` without the ID3v1 and APE tags that it ends with.
pub(super) fn without_trailing(mut file: &[u8]) -> &[u8] {
    if let Some((rest, tag)) = file.split_last_chunk::<ID3V1_LENGTH>()
        && tag.starts_with(b"TAG")
    {
        file = rest;
    }
    if let Some(footer) = file.last_chunk::<APE_FOOTER>()
        && footer.starts_with(b"APETAGEX")
    {
        let size = u32::from_le_bytes([footer[12], footer[13], footer[14], footer[15]]) as usize;
        let header = if footer[23] & APE_HAS_HEADER == 0 {
            0
        } else {
            APE_FOOTER
        };
        file = &file[..file.len().saturating_sub(size).saturating_sub(header)];
    }
    file
}
