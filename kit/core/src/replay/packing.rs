//! The bulky parts of a replay's file: deflated, and then in Base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::{deflate, inflate};
use serde::{Serialize, de::DeserializeOwned};

pub fn pack_bytes(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(deflate::compress_to_vec_zlib(bytes, 6))
}

/// `None` if it is damaged or unpacks to over `limit` bytes.
pub fn unpack_bytes(text: &str, limit: usize) -> Option<Vec<u8>> {
    inflate::decompress_to_vec_zlib_with_limit(&BASE64_STANDARD.decode(text).ok()?, limit).ok()
}

pub fn pack(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(pack_bytes(&serde_json::to_vec(value)?))
}

pub fn unpack<T: DeserializeOwned>(text: &str, limit: usize) -> Option<T> {
    serde_json::from_slice(&unpack_bytes(text, limit)?).ok()
}
