//! A line chart. It stretches to any box, so its marks are HTML and only the line is SVG.

use leptos::prelude::*;

/// Both run from 0 to 1, `y` upward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

/// `label` says in words what the line shows. `scale` names the top and the bottom.
pub(crate) fn line(points: &[Point], label: String, scale: [String; 2], marks: AnyView) -> AnyView {
    let steps =
        points.iter().map(|point| format!("{:.1},{:.1}", point.x * 100.0, 100.0 - point.y * 100.0));
    let path = steps.collect::<Vec<_>>().join(" ");
    let ends = points.first().zip(points.last());
    let area = ends.map(|(first, last)| {
        format!("{:.1},100 {path} {:.1},100", first.x * 100.0, last.x * 100.0)
    });
    let [top, bottom] = scale;
    view! {
        <div class="chart" role="img" aria-label=label>
            <div class="scale"><span>{top}</span><span>{bottom}</span></div>
            <div class="plot">
                <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                    <polygon points=area />
                    <polyline points=path />
                </svg>
                {marks}
            </div>
        </div>
    }
    .into_any()
}

pub(crate) fn mark(point: Point, class: &'static str) -> AnyView {
    let style = format!("left:{:.1}%;--y:{:.1}%", point.x * 100.0, point.y * 100.0);
    view! { <i class=class style=style></i> }.into_any()
}
