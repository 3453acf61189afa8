//! A phone that speaks HTTP by hand, so that it can also misspeak it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub(crate) struct Phone {
    pub(crate) address: SocketAddr,
    pub(crate) cookie: String,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Response {
    pub(crate) status: u16,
    /// All but the date.
    pub(crate) headers: Vec<String>,
    pub(crate) body: String,
}

impl Phone {
    pub(crate) fn joining(address: SocketAddr, token: &str) -> Self {
        let joined = Self { address, cookie: String::new() }.post("/join", &json!({ "token": token }));
        Self { address, cookie: joined.header("set-cookie").split(';').next().unwrap().to_owned() }
    }

    /// As the page would send it.
    pub(crate) fn request(&self, path: &str, body: &str) -> String {
        let Self { address, cookie } = self;
        format!(
            "POST {path} HTTP/1.1\r\nHost: {address}\r\nOrigin: http://{address}\r\nCookie: {cookie}\r\n\
             Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    }

    pub(crate) fn begin(&self, request: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request).unwrap();
        stream
    }

    /// Sends it again if the server asks for a pause, as the page does.
    pub(crate) fn send(&self, request: &str) -> Response {
        loop {
            match Response::read(self.begin(request.as_bytes())) {
                Response { status: 429, .. } => std::thread::sleep(Duration::from_millis(200)),
                response => return response,
            }
        }
    }

    pub(crate) fn post(&self, path: &str, body: &Value) -> Response {
        self.send(&self.request(path, &body.to_string()))
    }

    pub(crate) fn screen(&self, tab: &str) -> Value {
        self.post("/screen", &json!({ "look": { "tab": tab } })).json()
    }

    pub(crate) fn tap(&self, id: u64, revision: &Value, deed: &Value) -> Value {
        self.post("/tap", &json!({ "id": id, "revision": revision, "deed": deed })).json()
    }
}

impl Response {
    pub(crate) fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        // A server that has refused a request unread resets the connection after its answer.
        _ = stream.read_to_string(&mut text);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let headers = head.lines().skip(1).filter(|it| !it.starts_with("date:")).map(str::to_owned).collect();
        Self { status: head.split(' ').nth(1).unwrap().parse().unwrap(), headers, body: body.to_owned() }
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.iter().find_map(|it| it.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{self:?}"))
    }
}
