//! One session over open texts, which answers typed requests. It does no I/O and touches no DOM.
//!
//! Requests and replies own their data and go through serde both ways, so the session may live in
//! another thread, wasm module or process than whoever asks.
//!
//! ```
//! use caniptx_service::{Question, Reply, Request, Session, Setting, TextId};
//!
//! let (mut session, id) = (Session::default(), TextId::default());
//! session.open(id, "sqrt.approx.f64 %fd0, %fd1;".to_owned());
//! let setting = Setting::new("12.8".parse()?, "sm_86".parse()?);
//! let reply = session.answer(&Request::Text(id, Question::Check(setting)));
//! assert!(matches!(reply, Reply::Findings(found) if found.errors == 1));
//! # Ok::<(), caniptx_core::ParseError>(())
//! ```

pub mod ask;
pub mod binaries;
mod by_name;
mod look_up;
pub mod replies;
mod requests;
mod session;
mod source;
mod text;

pub use look_up::LookUp;
pub use replies::Reply;
pub use requests::{Choices, Question, Request, Setting, TextId};
pub use session::Session;
pub use source::{Bytes, Source};
pub use text::Lines;
