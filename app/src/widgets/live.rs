//! What runs again when what it reads changes. Leptos compiles its reactive machinery once for each
//! type of closure. Behind a box, all share one.

use leptos::prelude::*;

/// A part of the page.
pub fn live<V: IntoView + 'static>(draw: impl Fn() -> V + Send + 'static) -> AnyView {
    erased(Box::new(move || draw().into_any()))
}

fn erased(draw: Box<dyn FnMut() -> AnyView + Send>) -> AnyView {
    draw.into_any()
}

pub fn effect(run: impl Fn() + 'static) {
    erased_effect(Box::new(run));
}

fn erased_effect(run: Box<dyn Fn()>) {
    Effect::new(run);
}

pub fn memo<T: PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    erased_memo(Box::new(compute))
}

fn erased_memo<T: PartialEq + Send + Sync + 'static>(
    compute: Box<dyn Fn() -> T + Send + Sync>,
) -> Memo<T> {
    Memo::new(move |_| compute())
}
