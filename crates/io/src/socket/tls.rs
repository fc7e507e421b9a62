//! TLS for `wss://`. Certificates are always verified.

use std::io;
use std::net::TcpStream;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

/// The authorities that are trusted beside Mozilla's.
#[derive(Clone, Debug)]
pub(super) struct Tls(RootCertStore);

impl Tls {
    pub(super) const PUBLIC: Self = Self(RootCertStore { roots: Vec::new() });

    pub(super) fn trusting(mut self, pem: &[u8]) -> Option<Self> {
        self.0.add(CertificateDer::from_pem_slice(pem).ok()?).ok()?;
        Some(self)
    }

    pub(super) fn secure(&self, host: &str, tcp: TcpStream) -> io::Result<StreamOwned<ClientConnection, TcpStream>> {
        let mut roots = self.0.clone();
        roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
        // Naming the provider keeps this working in a program that links another one too.
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is far lighter to build than AWS-LC")]
        let config = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .with_safe_default_protocol_versions()
            .map_err(io::Error::other)?
            .with_root_certificates(roots)
            .with_no_client_auth();
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        Ok(StreamOwned::new(ClientConnection::new(Arc::new(config), name).map_err(io::Error::other)?, tcp))
    }
}
