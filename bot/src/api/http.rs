//! A route for each operation, the OpenAPI document, and MCP.

use std::collections::BTreeMap;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Query};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, any, get, post};
use axum::{Json, Router};
use kepbot_engine::clip;

use super::guard::{Guard, MOST_BODY_BYTES, error};
use super::openapi::{self, BASE, name_in_a_query};
use super::operations::{Arguments, OPERATIONS, Operation};
use super::{Refusal, Service, mcp};

pub(crate) fn routes(service: Service, guard: Guard) -> Router {
    let needs_a_token = guard.needs_a_token();
    let mut router = Router::new()
        .route(
            &format!("{BASE}/openapi.json"),
            get(async move || Json(openapi::document(needs_a_token))),
        )
        .route(
            &format!("{BASE}/{{*rest}}"),
            any(async || {
                error(StatusCode::NOT_FOUND, "there is no such route; openapi.json lists them")
            }),
        )
        .route_service("/mcp", mcp::over_http(service.clone()));
    for operation in OPERATIONS.iter() {
        router = router
            .route(&format!("{BASE}/{}", operation.name()), route(service.clone(), operation));
    }
    guard.around(router.layer(DefaultBodyLimit::max(MOST_BODY_BYTES)))
}

type Body = Result<Json<BTreeMap<String, String>>, JsonRejection>;

fn route(service: Service, operation: &'static Operation) -> MethodRouter {
    let as_json = |(name, value): (String, String)| (name, value.into());
    if operation.takes_a_text() {
        return post(move |body: Body| async move {
            let given = match body {
                Ok(Json(body)) => body.into_iter().map(as_json),
                Err(JsonRejection::JsonDataError(cause)) => {
                    return error(StatusCode::BAD_REQUEST, &clip(&cause.body_text(), 200));
                }
                Err(rejection) => return error(rejection.status(), &rejection.body_text()),
            };
            respond(&service, operation, operation.read(given, |it| it.name)).await
        });
    }
    get(move |Query(query): Query<Vec<(String, String)>>| async move {
        let given = query.into_iter().map(as_json);
        respond(&service, operation, operation.read(given, name_in_a_query)).await
    })
}

async fn respond(
    service: &Service,
    operation: &Operation,
    arguments: Result<Arguments, Refusal>,
) -> Response {
    let refusal = match async { service.answer(operation, arguments?).await }.await {
        Ok(reply) => return Json(reply.to_json()).into_response(),
        Err(refusal) => refusal,
    };
    let status = match refusal {
        Refusal::Malformed(_) => StatusCode::BAD_REQUEST,
        Refusal::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
        Refusal::Fault => StatusCode::SERVICE_UNAVAILABLE,
    };
    error(status, &refusal.to_string())
}
