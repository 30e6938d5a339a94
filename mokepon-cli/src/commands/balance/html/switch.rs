//! Radio buttons that each show their own panels, anywhere on the page, with no script.

use maud::{Markup, html};

#[derive(Clone, Copy)]
pub struct Switch {
    id: &'static str,
    legend: &'static str,
}

impl Switch {
    pub const POLICY: Self = Self { id: "policy", legend: "Policies" };
    pub const TERRAIN: Self = Self { id: "terrain", legend: "Terrain" };
    pub const VALUE: Self = Self { id: "value", legend: "Value" };

    /// The buttons, if there is a choice to make.
    pub fn buttons(self, labels: &[&str]) -> Markup {
        html! {
            @if labels.len() > 1 {
                fieldset {
                    legend { (self.legend) }
                    @for (place, label) in labels.iter().enumerate() {
                        label {
                            input type="radio" name=(self.id) id={ (self.id) "-" (place) } checked[place == 0];
                            (super::name(label))
                        }
                    }
                }
            }
        }
    }

    pub fn panel(self, place: usize, body: Markup) -> Markup {
        html! { div class={ (self.id) " " (self.id) "-" (place) } { (body) } }
    }

    /// The style that hides the panels of the buttons that are not chosen. Paper has room for one
    /// terrain, and for all of the rest.
    pub fn style(self, count: usize) -> String {
        let (id, media) = (self.id, if self.id == Self::TERRAIN.id { "all" } else { "screen" });
        let rule =
            |place| format!("body:has(#{id}-{place}:not(:checked)) .{id}-{place}{{display:none}}");
        format!("@media {media}{{{}}}", (0..count).map(rule).collect::<String>())
    }
}
