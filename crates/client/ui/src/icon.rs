//! Line icons on a 24-unit grid.

use leptos::prelude::*;

/// The picture an [`Icon`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Bulb,
    Check,
    Close,
    Download,
    Edit,
    History,
    Keyboard,
    Left,
    Link,
    List,
    Minus,
    More,
    Muted,
    People,
    Plus,
    Right,
    Sound,
    Speech,
    Trash,
    Trophy,
    Undo,
    Upload,
}

impl Glyph {
    fn path(self) -> &'static str {
        match self {
            Self::Bulb => "M10 21h4M9 17h6c0-3 3-4 3-8A6 6 0 0 0 6 9c0 4 3 5 3 8",
            Self::Check => "M5 12.5l4.5 4.5L19 7",
            Self::Close => "M6 6l12 12M18 6 6 18",
            Self::Download => "M12 4v11M7 10l5 5 5-5M5 20h14",
            Self::Edit => "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
            Self::History => "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2",
            Self::Keyboard => "M3 6h18v12H3zM7 10v.01M12 10v.01M17 10v.01M8 14.5h8",
            Self::Left => "M15 5l-7 7 7 7",
            Self::Link => {
                "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11"
            }
            Self::List => "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
            Self::Minus => "M5 12h14",
            Self::More => "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0",
            Self::Muted => "M3 9.5h3.5L11 5v14l-4.5-4.5H3zM16 9.5l5 5M21 9.5l-5 5",
            Self::People => {
                "M9 4.5a3.5 3.5 0 1 0 .01 0M2.5 20a6.5 5.5 0 0 1 13 0M16 5a3.3 3.3 0 0 1 0 6.2M18 15q3.5 1.5 3.5 5"
            }
            Self::Plus => "M5 12h14M12 5v14",
            Self::Right => "M9 5l7 7-7 7",
            Self::Sound => "M3 9.5h3.5L11 5v14l-4.5-4.5H3zM15 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
            Self::Speech => "M6 5h12q2 0 2 2v7q0 2-2 2h-6l-5 4v-4H6q-2 0-2-2V7q0-2 2-2",
            Self::Trash => "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
            Self::Trophy => {
                "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5q0 5 4 5M17 6h3.5q0 5-4 5M12 14v6M8 20h8"
            }
            Self::Undo => "M8 5 4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10",
            Self::Upload => "M12 15V4M7 9l5-5 5 5M5 20h14",
        }
    }
}

/// A decorative icon in the colour and size of the text around it.
#[component]
pub fn Icon(glyph: Glyph) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=glyph.path() />
        </svg>
    }
    .into_any()
}
