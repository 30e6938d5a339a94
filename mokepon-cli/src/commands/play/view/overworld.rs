//! The map, with stats, inventory and status beside it.

use mokepon_core::play::Panel;
use mokepon_core::world::Adventure;
use mokepon_core::{CreatureId, Game, TerrainId};

use super::{Row, fighters, map, menu};
use crate::output::{BOLD, DIM, DOUBTFUL};

const SIDEBAR: usize = 36;

pub fn rows(
    game: &Game,
    adventure: &Adventure,
    status: &[String],
    width: usize,
    height: usize,
) -> Vec<Row> {
    let sidebar = SIDEBAR.min(width / 2);
    let map = map::rows(game, adventure, width.saturating_sub(sidebar + 2), height);
    let map_width = map.first().map_or(0, Row::width);
    // A small map still gets the whole legend, and a tall one has it at its foot.
    let height = height.min(map.len().max(23));
    Row::beside(map, map_width, self::sidebar(game, adventure, status, sidebar, height))
}

/// Where rows are short, the legend goes first and then the end of the inventory.
fn sidebar(
    game: &Game,
    adventure: &Adventure,
    status: &[String],
    width: usize,
    height: usize,
) -> Vec<Row> {
    let (terrain, blank) = (adventure.terrain(game), || vec![Row::default()]);
    let place = format!("On {} at {}", game[terrain].name, adventure.position());
    let goal = format!("Exit at {}. Fights won: {}", adventure.map(game).exit, adventure.wins());
    let card = card(game, adventure.player(), terrain, width);
    let top = [card, vec![Row::plain(place), Row::plain(goal)], blank()].concat();

    let mut news = blank();
    news.extend(status.iter().flat_map(|line| Row::wrap(DOUBTFUL, line, width)));
    if let Some(enemy) = adventure.facing() {
        news.extend([blank(), self::card(game, enemy, terrain, width)].concat());
    }

    let mut items = inventory(game, adventure);
    let room = height.saturating_sub(top.len() + news.len());
    if items.len() > room.max(1) {
        let hidden = items.drain(room.saturating_sub(1)..).count();
        items.push(Row::styled(DIM, format!("and {hidden} more")));
    }
    let (mut rows, legend) = ([top, items, news].concat(), map::legend(game, width));
    if rows.len() + legend.len() <= height {
        rows.resize(height - legend.len(), Row::default());
        rows.extend(legend);
    }
    rows.truncate(height);
    rows
}

/// A creature as it would start a battle on this ground.
fn card(game: &Game, creature: CreatureId, terrain: TerrainId, width: usize) -> Vec<Row> {
    let panel = Panel::of_creature(game, creature, terrain);
    let stats = [&panel.pools, &panel.stats].map(|it| fighters::stats(game, it, width));
    [vec![fighters::title(game, creature, &panel)], stats.concat()].concat()
}

fn inventory(game: &Game, adventure: &Adventure) -> Vec<Row> {
    let inventory = adventure.inventory();
    let listed =
        game.items_in_map_order().iter().filter(|&&id| !menu::is_folded(game, inventory, id));
    let rows = listed.map(|&item| {
        let (name, count) = (&game[item].name, inventory.count(item));
        let held = if inventory.equipped() == Some(item) { ", in hand" } else { "" };
        let text = format!("{name} ×{count}{}{held}", menu::uses_left(game, inventory, item));
        Row::styled(if count == 0 { DIM } else { BOLD }, text)
    });
    let rows: Vec<Row> = rows.collect();
    if rows.is_empty() { vec![Row::styled(DIM, "No items")] } else { rows }
}
