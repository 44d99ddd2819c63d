//! Requests that are answered at once: their limits, their parsing and their refusals.

use std::error::Error;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, Request, State};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use hexproof_json::merged;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::App;
use crate::workers::off_the_loop;

/// The most bytes of JSON in a request.
pub const LONGEST_JSON: usize = 4 << 20;

pub type Answer<T = Value> = Result<T, Refusal>;

/// Why a request was not carried out. Any error becomes one, as the request's fault.
#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    pub body: Value,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Refusal {
        Refusal { status, body: json!({ "error": cause.to_string() }) }
    }

    pub fn of(cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, cause)
    }

    /// Adds fields that help a page to put it right.
    pub fn with(self, fields: Value) -> Refusal {
        Refusal { body: merged(self.body, fields), ..self }
    }
}

impl<E: Error> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal::of(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}

/// A field that is written as a string: a size, a cell, a colour or a move.
#[derive(Clone, Copy)]
pub struct Text<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let text = String::deserialize(source)?;
        let refused = |cause| {
            let (quoted, cause) =
                (format!("{:?}", text.chars().take(24).collect::<String>()), format!("{cause}"));
            serde::de::Error::custom(if cause.starts_with('"') {
                cause
            } else {
                format!("{quoted}: {cause}")
            })
        };
        text.parse().map(Text).map_err(refused)
    }
}

/// A request or a query that has no fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Answer<T> {
    serde_json::from_slice(body).map_err(|error| Refusal::of(format!("the request: {error}")))
}

fn parse_query<T: DeserializeOwned>(uri: &Uri) -> Answer<T> {
    let Query(query) = Query::try_from_uri(uri)
        .map_err(|error| Refusal::of(format!("the query: {}", error.source().unwrap_or(&error))))?;
    Ok(query)
}

/// A route that takes JSON and gives JSON.
pub fn json_route<T: DeserializeOwned + 'static>(
    work: fn(&App, T) -> Answer,
) -> MethodRouter<Arc<App>> {
    post(move |State(app): State<Arc<App>>, request: Request| {
        answer(app, request, LONGEST_JSON, Box::new(move |app, _, body| work(app, parse(body)?)))
    })
}

/// A route that takes a file of at most `limit` bytes, with a query, and gives JSON.
pub fn file_route<T: DeserializeOwned + 'static>(
    limit: usize,
    work: fn(&App, T, &[u8]) -> Answer,
) -> MethodRouter<Arc<App>> {
    post(move |State(app): State<Arc<App>>, request: Request| {
        answer(
            app,
            request,
            limit,
            Box::new(move |app, uri, body| work(app, parse_query(uri)?, body)),
        )
    })
}

type Work = Box<dyn FnOnce(&App, &Uri, &[u8]) -> Answer + Send>;

async fn answer(app: Arc<App>, request: Request, limit: usize, work: Work) -> Answer<Json<Value>> {
    let (head, body) = request.into_parts();
    let body = app.bodies.take(body, limit).await?;
    off_the_loop(move || work(&app, &head.uri, body.bytes())).await.map(Json)
}
