//! Which servers the courier trusts. It sets a variable, so it has a program to itself.
// Elsewhere the system's certificates cannot be replaced for one process.
#![cfg(target_os = "linux")]
#![cfg(test)]

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rules::leaderboard::{News, Order};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;

type Authority = CertifiedIssuer<'static, KeyPair>;

fn authority(name: &str) -> Authority {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, name);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

/// It takes one registration. Gives its address.
fn server(host: &str, authority: &Authority) -> String {
    let key = KeyPair::generate().unwrap();
    let params = CertificateParams::new([host.to_owned()]).unwrap();
    let chain = vec![params.signed_by(&key, authority).unwrap().der().clone()];
    #[expect(deprecated, reason = "the courier has no other provider")]
    let ciphers = rustls::crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(ciphers.into());
    let config = config
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth();
    let key = PrivatePkcs8KeyDer::from(key.serialize_der());
    let config = Arc::new(config.with_single_cert(chain, key.into()).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || -> io::Result<()> {
        let tls = ServerConnection::new(config).unwrap();
        let mut stream = BufReader::new(StreamOwned::new(tls, listener.accept()?.0));
        stream.read_until(b'}', &mut Vec::new())?;
        let body = r#"{"name":"Moth"}"#;
        let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}", body.len());
        write!(stream.get_mut(), "{head}\r\n\r\n{body}")?;
        stream.get_mut().flush()
    });
    address
}

#[test]
fn a_server_is_trusted_only_by_the_systems_certificates() {
    let (known, unknown) = (authority("Known"), authority("Unknown"));
    let home = tempfile::tempdir().unwrap();
    let roots = home.path().join("roots.pem");
    std::fs::write(&roots, known.pem()).unwrap();
    // SAFETY: this is the program's only test, and it has started no thread yet.
    unsafe { std::env::set_var("SSL_CERT_FILE", roots) };

    let line = courier::start(home.path().into(), None);
    assert_eq!(line.news.recv().unwrap(), News::Account(None));
    let connect = |address| {
        let name = "Moth".into();
        line.orders.send(Order::Connect { address, name }).unwrap();
        line.news.recv().unwrap()
    };
    for address in [server("127.0.0.1", &unknown), server("other.test", &known)] {
        let news = connect(address);
        assert!(
            matches!(&news, News::NotConnected(why) if why.contains("certificate")),
            "{news:?}"
        );
    }
    let news = connect(server("127.0.0.1", &known));
    assert!(matches!(news, News::Account(Some(_))), "{news:?}");
}
