//! The server's end of the WebSocket protocol.

mod channel;
mod seat;

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use std::{fmt, thread};

use generals_game::GameInfo;
use generals_map::SeatMap;
use tungstenite::handshake::server::Request;
use tungstenite::protocol::Role;

use self::channel::SeatChannel;
pub use self::seat::{RemoteSeat, timeout_on};
use crate::handshake::{self, query_value};
use crate::link::Link;
use crate::lock;

/// The league closes the connection of a player that sends more.
const MAX_REPLY_BYTES: usize = 2048;
/// How long to wait when the system is out of sockets, or when waking the listener.
const PAUSE: Duration = Duration::from_millis(100);

/// A listener that admits each player to the seat whose token it holds, unless it is a page of another origin.
///
/// It runs no game: a referee asks each [`RemoteSeat`] for its reply. It listens until it and all of its seats are
/// dropped, and its clones share the port.
#[derive(Clone)]
pub struct Server(Arc<Routes>);

struct Routes {
    address: SocketAddr,
    channels_by_token: Mutex<HashMap<String, Weak<SeatChannel>>>,
    pages_by_target: Mutex<HashMap<String, Arc<str>>>,
    responders_by_target: Mutex<HashMap<String, Responder>>,
}

type Responder = Arc<dyn Fn(&str) -> String + Send + Sync>;

impl Server {
    /// Listens on a free port of the loopback interface.
    ///
    /// # Errors
    ///
    /// If the system refuses a socket or a thread.
    pub fn loopback() -> io::Result<Self> {
        Self::on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?)
    }

    /// Accepts players from a blocking `listener`.
    ///
    /// # Errors
    ///
    /// If the system refuses a thread.
    pub fn on(listener: TcpListener) -> io::Result<Self> {
        let mut address = listener.local_addr()?;
        match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        let (channels_by_token, pages_by_target, responders_by_target) = Default::default();
        let routes = Arc::new(Routes { address, channels_by_token, pages_by_target, responders_by_target });
        let weak = Arc::downgrade(&routes);
        thread::Builder::new().name("listener".to_owned()).spawn(move || listen(&listener, &weak))?;
        Ok(Self(routes))
    }

    /// Where a player on this machine reaches the server.
    pub fn address(&self) -> SocketAddr {
        self.0.address
    }

    /// Opens the seat of `game` under a fresh random token. `players` has the name in each seat.
    pub fn seat(&self, game: GameInfo, players: SeatMap<String>) -> RemoteSeat {
        let token = format!("{:032x}", rand::random::<u128>());
        let channel = Arc::new(SeatChannel::new(game, players));
        let mut channels = lock(&self.0.channels_by_token);
        channels.retain(|_, channel| channel.strong_count() > 0);
        channels.insert(token.clone(), Arc::downgrade(&channel));
        RemoteSeat::new(self.clone(), channel, token)
    }

    /// From now on, gives `html` to a browser that asks for exactly `target`: a path and a query.
    ///
    /// Such a page has the server's origin, so it can take a seat.
    pub fn publish(&self, target: &str, html: &str) {
        lock(&self.0.pages_by_target).insert(target.to_owned(), html.into());
    }

    /// From now on, answers a browser that asks for `target`, then `&` and any text, with what `respond` makes of that
    /// text. It runs on the connection's thread.
    pub fn answer(&self, target: &str, respond: impl Fn(&str) -> String + Send + Sync + 'static) {
        lock(&self.0.responders_by_target).insert(target.to_owned(), Arc::new(respond));
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Server").field(&self.address()).finish()
    }
}

impl Routes {
    fn page_for(&self, request: &Request) -> Option<Arc<str>> {
        let asked = request.uri().path_and_query()?.as_str();
        let published = lock(&self.pages_by_target).get(asked).cloned();
        published.or_else(|| {
            let (target, question) = asked.rsplit_once('&')?;
            let respond = lock(&self.responders_by_target).get(target).cloned()?;
            Some(respond(question).into())
        })
    }

    fn channel_for(&self, query: &str) -> Option<Arc<SeatChannel>> {
        let channel = lock(&self.channels_by_token).get(query_value(query, "token")?)?.upgrade()?;
        (query_value(query, "slot")?.parse() == Ok(channel.game.seat.index())).then_some(channel)
    }
}

impl Drop for Routes {
    fn drop(&mut self) {
        // Only a connection wakes a thread that is blocked in `accept`.
        _ = TcpStream::connect_timeout(&self.address, PAUSE);
    }
}

fn listen(listener: &TcpListener, routes: &Weak<Routes>) {
    for stream in listener.incoming().take_while(|_| routes.strong_count() > 0) {
        let routes = routes.clone();
        let spawn = |stream| thread::Builder::new().name("seat".to_owned()).spawn(move || receive(stream, &routes));
        if let Err(error) = stream.and_then(spawn) {
            tracing::warn!("could not accept a player: {error}");
            thread::sleep(PAUSE);
        }
    }
}

fn receive(stream: TcpStream, routes: &Weak<Routes>) {
    if let Err(error) = serve(stream, routes) {
        tracing::debug!("turned a connection away: {error}");
    }
}

fn serve(stream: TcpStream, routes: &Weak<Routes>) -> io::Result<()> {
    let request = handshake::read_head(&stream)?;
    if let Some(page) = routes.upgrade().and_then(|routes| routes.page_for(&request)) {
        return handshake::send_page(&stream, &page);
    }
    let channel = handshake::accept(&stream, &request, |query| routes.upgrade()?.channel_for(query))?;
    channel.serve(&Arc::new(Link::new(stream, Role::Server, MAX_REPLY_BYTES)?));
    Ok(())
}
