//! `serve`

use std::io::ErrorKind;

use anyhow::{Result, anyhow};
use claimeven::Book;
use claimeven_web::Server;

use crate::flags::Shared;
use crate::{Verdict, interrupt, terminal};

#[derive(clap::Args)]
#[command(after_help = "Here --memory is for all searches together [default: 1GiB], and --time is the longest search \
that a request may ask for [default: 30s].")]
pub struct Args {
    /// The port to listen on; 0 picks a free one. The browser keeps its saved games apart for each port
    #[arg(long, short, value_name = "N", default_value_t = 7644)]
    port: u16,
    /// The name or address to listen on; 0.0.0.0 lets in other machines, with no password
    #[arg(long, value_name = "HOST", default_value = "127.0.0.1")]
    host: String,
    /// Another name that browsers may call this machine by; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Open the app in the default browser
    #[arg(long)]
    open: bool,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    // Without --memory, the server's own default applies once a request needs the book.
    let open =
        |path| if shared.memory.is_some() { Book::open_within(path, &shared.resources()) } else { Book::open(path) };
    let book = interrupt::idle(|| shared.book.as_ref().map(open).transpose())?;
    let options = if shared.no_book { shared.resources().no_book() } else { shared.resources() };
    // Options that this machine cannot meet are refused now, and not in every request.
    options.check()?;

    let mut server = Server::bind(&args.host, args.port).map_err(|cause| {
        let hint = if cause.kind() == ErrorKind::AddrInUse { "; choose another with --port, or --port 0" } else { "" };
        anyhow!("cannot listen on {}, port {}: {cause}{hint}", args.host, args.port)
    })?;
    server = args.allow_host.iter().fold(server, |server, name| server.allow_host(name));
    if let Some(threads) = shared.threads {
        server = server.threads(threads);
    }
    if let Some(memory) = shared.memory {
        server = server.memory(memory);
    }
    if let Some(time) = shared.time {
        server = server.time(time);
    }
    server = server.options(move |rules| match &book {
        Some(book) if *book.rules() == rules.for_books() => options.clone().book(book.clone()),
        _ => options.clone(),
    });

    let url = server.url() + &shared.game.as_ref().map_or(String::new(), |rules| format!("#/play?game={rules}"));
    terminal::print(&format!("{url}\n"));
    terminal::note("serving the app at this address; press Ctrl-C to stop");
    if args.open
        && let Err(cause) = open::that_detached(&url)
    {
        terminal::note(format_args!("cannot start a browser ({cause}): open the address yourself"));
    }
    server.run(interrupt::switch())?;
    Ok(Verdict::Fine)
}
