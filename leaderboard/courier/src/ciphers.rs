//! The one source of encryption and of secret random bytes.

#[expect(
    deprecated,
    reason = "its successor needs CMake, and changes features that the engine is built with"
)]
pub fn ciphers() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}
