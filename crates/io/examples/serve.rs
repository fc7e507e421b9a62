//! Runs a local server at the site's pace until it is interrupted. The argument is the port, 8080 by default.

use std::error::Error;
use std::{env, thread};

use generals_io::server::{Server, Settings};

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings::default();
    settings.port = env::args().nth(1).map_or(Ok(8080), |port| port.parse()).map_err(|_| "the argument is a port")?;
    let server = Server::start(settings)?;
    println!("{}", server.url());
    loop {
        thread::park();
    }
}
