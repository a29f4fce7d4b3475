"""The reader's tuned numbers, by topic, in the order of the pipeline.

Read them at call time, as `config.PILES.faintest`, so that a benchmark can swap one in with
`mock.patch.object(config, "PILES", replace(config.PILES, faintest=0.2))`.

Costs, margins and log odds are natural logarithms of odds: a cost of 4 makes a thing 55 times less
likely. Sizes that the trained networks or the deck file fix are not here, but beside their code.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class PileConfig:
    """Detecting piles: locate/piles.py."""

    phone_width: float = 11.0
    """A picture narrower than this may be a phone's, in card widths. Guess."""
    most_tables: int = 4
    """How many rows of piles are tried as tables in one picture. Guess."""
    smallest_card_px: int = 28
    """The narrowest card that is searched for, but in a thumbnail. Guess."""
    faintest: float = 0.12
    """The least probability of a detection. Guess."""
    roughly_same_size: float = 1.4
    """The ratio of widths within which a place that was found coarsely may be a card's. Guess."""
    same_size: float = 1.22
    """The largest ratio between the widths of cards of one table. Guess."""
    smaller_places: tuple[float, float] = 0.6, 0.87
    """A row of places within these shares of the columns' width is cut at its own scale. Guess."""
    same_row: float = 0.22
    """How far out of line the piles of one row may be, in card widths. Guess."""
    neighbours: float = 1.5
    """Places of one group stand closer than this, in card widths. Guess."""
    row_length: float = 13.0
    """How far apart the piles of one row may be, in card widths. Guess."""
    same_table: float = 3.0
    """A detection this near a row belongs to its table, in card widths. Guess."""
    most_of_the_places: int = 6
    """With so many above the columns and none elsewhere, none is sought lower down. Guess."""
    fan_weight: float = 2.0
    """What being fanned adds to a row's score, in which a pile counts 1. Guess."""
    empty_weight: float = 0.25
    """What an empty place adds to that score. Guess."""
    least_row_score: float = 3.0
    """The score above which a row may be the columns. Guess."""


@dataclass(frozen=True)
class ApartConfig:
    """Columns whose cards do not overlap: locate/piles.py and locate/apart.py."""

    steps: tuple[float, float] = 0.85, 1.3
    """The least and greatest step from one card to the next, in detected heights. Guess."""
    fewest: int = 12
    """So many cards must lie such a step below another: more than the places could. Guess."""
    slack: float = 0.14
    """How far from its step a card may lie, in card widths. Guess."""
    most_missed: int = 2
    """How many cards in a row the finder may miss between two that it found. Guess."""
    edge_log_odds: float = 1.0
    """The log odds of a card's edge at each step of such a column. Guess."""


@dataclass(frozen=True)
class EdgeConfig:
    """Splitting a pile into cards: locate/card_edges.py."""

    strip_lengths: tuple[float, ...] = 2.5, 5, 8, 12
    """The strips that are tried in turn, in card widths. A fan starts at the second. Guess."""
    careful_shifts: tuple[float, ...] = -0.03, 0, 0.03
    """The sideways shifts that a careful split averages, in card widths. Guess."""
    first_reach: float = 0.16
    """How far the first edge may lie from its detection, in card widths. Guess."""
    first_distance_cost: float = 0.15
    """The cost of that distance, for each squared row of the network's output. Guess."""
    faintest: float = -4.0
    """The least log odds of a candidate edge. Guess."""
    clear: float = 1.5
    """The log odds of an edge that vouches for its pile. Guess."""
    strongest: float = 5.0
    """The most log odds for or against one edge. Guess."""
    shortest_step: float = 0.06
    """The least step from one edge to the next, in card widths. Guess."""
    longest_step: float = 0.85
    """The greatest such step, in card widths. Guess."""
    even_bonus: float = 1.5
    """The log odds gained by keeping the step, since most apps fan a column evenly. Guess."""
    uneven_cost: float = 2.5
    """The cost of changing the step. Guess."""
    even_change: float = 0.025
    """A change of step that still counts as even, in card widths. Guess."""
    uneven_ramp: float = 0.075
    """The further change at which the full cost is due, in card widths. Guess."""
    first_change: float = 0.04
    """The change charged to a column's first step, in card widths. Guess."""
    half_step_cost: float = 7.0
    """The cost of an edge that halves the usual step. Guess."""
    halved_steps: float = 1.25
    """Two steps are halves if together they are shorter than this, in usual steps. Guess."""
    fewest_own_steps: int = 4
    """A column with more steps than this has a usual step of its own. Guess."""
    sure_ending: float = 2.0
    """The log odds of a lower edge at which a pile is cut off. Guess."""
    faintest_ending: float = -0.5
    """The least log odds of a lower edge that is used to measure the last card. Guess."""
    ending_bonus: float = 1.5
    """The log odds gained by a last card that begins a card's height above the end. Guess."""
    ending_error: float = 0.14
    """How far from there it may begin, in card widths. Guess."""
    tile_height: float = 0.9
    """No ordinary card ends this soon, in card widths. Guess."""
    widest_gap: float = 0.22
    """The widest gap between two tiles of a column, in card widths. Guess."""
    height_ratios: tuple[float, float] = 0.7, 1.4
    """The believable heights of the last card, over the detected height. Guess."""


@dataclass(frozen=True)
class GridConfig:
    """Choosing the piles of a table: locate/grid.py."""

    least_p_card: float = 0.1
    """The probability of a card above which a detection is split. Guess."""
    least_p_empty: float = 0.25
    """The probability above which another detection is an empty place. Guess."""
    faintest_first_edge: float = -2.0
    """The log odds of a first edge that confirm an unlikely pile. Guess."""
    fanned_confidence: float = 0.9
    """The least probability of a pile with several edges. Guess."""
    sure_pile: float = 0.8
    """The probability above which a pile or place is sure. Guess."""
    inside_below: float = 0.7
    """A pile that begins this far down another's last card is its part, in card heights. Guess."""
    clear_lead: float = 0.5
    """A pile is not the lower part of one whose probability is less by this much. Guess."""
    gap_ratio: float = 1.3
    """A first step this many times the column's longest other step is a gap. Guess."""


@dataclass(frozen=True)
class ColumnConfig:
    """Fitting the lattice of the columns: locate/columns.py."""

    pitches: tuple[float, float] = 0.93, 2.6
    """The least and greatest distance between neighbouring columns, in card widths. Guess."""
    even_ratio: float = 1.7
    """A full row needs no lattice if its gaps differ by less than this ratio. Guess."""
    on_lattice: float = 0.16
    """How far a pile may lie from its lattice point, in card widths. Guess."""
    pile_weight: float = 1.5
    """A pile's score before 1 is added for each card; an empty place scores 1. Guess."""
    most_cards_counted: int = 3
    """How many cards of a pile add to its score. Guess."""
    middle_gaps: tuple[float, float] = 1.1, 2.3
    """The least and greatest gap between two groups of four columns, in pitches. Guess."""
    middle_gap_cost: float = 1.2
    """The score lost by a lattice with such a gap. Guess."""
    column_gap_cost: float = 4.0
    """The same if the gap could be an empty column: more than symmetry can gain. Guess."""
    off_picture_cost: float = 9.0
    """The score lost by a lattice that leaves the picture. Guess."""
    centred_bonus: float = 1.0
    """The score gained by a lattice in the middle of the picture. Guess."""
    faintest_place: float = 0.4
    """The probability above which a place outside the row affects the score. Guess."""
    mirror_bonus: float = 0.25
    """The score gained for each place that mirrors another. Guess."""
    mirror_error: float = 0.25
    """How far from the mirrored position that other may lie, in card widths. Guess."""
    outside_cost: float = 1.0
    """The score lost if a place lies far outside the lattice. Guess."""
    outside_reach: float = 1.2
    """How far that is, in card widths. Guess."""
    clear_lead: float = 0.9
    """The lead in score over lattices that number the columns otherwise, to be sure. Guess."""
    stray_reach: float = 2.0
    """A long pile this near the lattice is a ninth column, in card widths. Guess."""


@dataclass(frozen=True)
class PlaceConfig:
    """Finding cells and foundations: locate/places.py and decode/slots.py."""

    reach: float = 3.2
    """How far outside the columns a place may lie, in card widths. Guess."""
    least_stack: int = 3
    """So many places, one above another, may lie further out: at the window's side. Guess."""
    side_reach: float = 0.1
    """How far from where it should be a side is looked for, in card widths. Guess."""
    next_row: float = 2.0
    """A place this near a group of under four is its second row, in card widths. Guess."""
    most_edges: int = 3
    """The most card edges that a place may show. Guess."""
    most: int = 10
    """Four cells and four foundations, and a logo or two that look like places. Guess."""
    clearly_drawn: float = 0.75
    """The probability of a believed empty place; half of it in a group of four. Guess."""
    logo_reach: float = 0.3
    """An empty place this near the middle is a logo, in card widths. Guess."""
    marked_ratio: float = 1.6
    """Empty foundations often bear an A or a suit: their contrast over a cell's. Guess."""
    fewest_alike: int = 2
    """So many places with an A make their group the foundations; with a word, the cells. Guess."""
    fewest_marked: int = 3
    """Of fewer places than this, the marked one may be a logo. Guess."""
    position_error: float = 0.15
    """How far a place may lie from where its row predicts, in card widths. Guess."""
    card_weight: float = 3.0
    """A card's weight in fitting that row; an empty place has 1. Guess."""
    alignment_costs: tuple[float, float] = 0.3, 0.5
    """The weight lost for each card width from an inner, and an outer, column. Guess."""
    stack_offset: float = 4.5
    """Card widths from the middle of eight columns, beyond which a stack is beside them. Guess."""
    stack_pitch: float = 1.07
    """From one place of a stack to the next, in card heights, unless it is seen. Guess."""
    overlap: float = 0.6
    """Two places nearer than this share of their size are one. Guess."""


@dataclass(frozen=True)
class CropConfig:
    """Cutting out the cards: locate/crops.py."""

    bare_contrast: float = 4.0
    """An unlikely place with less contrast is not classified, in grey levels. Guess."""
    magnification: float = 1.6
    """How many times a corner is enlarged. Guess."""
    in_fan_log_odds: float = 3.0
    """Added in columns, since a chosen edge also fits the fan of its column. Guess."""
    no_edge_log_odds: float = -2.0
    """Added for a place with no card's edge. Guess."""


@dataclass(frozen=True)
class NamerConfig:
    """Running the naming networks: classify/network.py."""

    plain_probability: float = 0.99
    """From this, the quick namer's answer stands. See benchmarks/reader_parts.py."""
    strange_share: float = 0.5
    """If a larger share of its answers do not stand, none does. Guess."""
    weights: tuple[float, float] = 0.3, 0.9
    """Those of its scores and the larger namer's, where both are asked. Guess."""
    least_probability: float = 2e-4
    """No rank or suit is less likely than this on the evidence of one crop. Guess."""
    rarest_sign: float = -2.3
    """The lowest log prior that is taken out of a sign's score. Guess."""
    alphabet_prior_weight: float = 2.0
    """The weight of an alphabet's log prior against the crops' log probabilities. Guess."""
    foreign_sign_cost: float = 4.0
    """The cost of a sign from outside the picture's alphabet. Guess."""
    bright_paper: int = 150
    """Only paper brighter than this is white-balanced, in grey levels. Guess."""
    most_gain: float = 2.2
    """The largest factor by which the white balance raises a colour. Guess."""


@dataclass(frozen=True)
class EvidenceConfig:
    """Combining the network's scores: classify/classification.py."""

    namer_log_odds: tuple[float, float] = -6.0, 2.0
    """How far the namer may sway the earlier stages on whether a crop is a card. Guess."""
    legible_card_log_odds: float = 4.0
    """Added for a crop in a column whose rank is clear. Guess."""
    covered_log_odds: float = -4.0
    """A card that the namer lowers by more than this is covered. Guess."""
    clear_rank: float = 0.9
    """The probability above which a rank is clear. Guess."""
    agreeing_share: float = 0.8
    """A second opinion counts only if it agrees on more than this share of cards. Guess."""
    both_views_weight: float = 0.75
    """The weight of the whole face and of the corner when their scores are added. Guess."""
    beside_taught_weight: float = 0.4
    """The network's weight beside a taught deck, which has 1. Guess."""
    faint_share: float = 0.85
    """With a smaller share of clear ranks, they are also read in grey. Guess."""
    clearer_share: float = 0.1
    """The share of cards that must be clear only in grey, for that to be believed. Guess."""
    cool_ink: int = 35
    """How far blue or green exceeds red in a pixel of cool ink, in grey levels. Guess."""
    cool_pixel_share: float = 0.01
    """The share of such pixels above which a card has cool ink. Guess."""
    cool_share: float = 0.2
    """The share of such number cards from which suits are also read in grey. Guess."""
    red_paper: int = 60
    """How far red exceeds blue and green in a red card's paper, in grey levels. Guess."""
    same_paper: int = 30
    """Papers that differ by fewer levels are one colour. Guess."""
    whole_suit_px: int = 32
    """A crop that shows more rows than this shows its whole suit. Guess."""
    clear_shape: float = 0.75
    """The probability above which a suit's shape is clear. Guess."""
    fewest_red: int = 3
    """Colour is ignored if so many clear clubs or spades are red. Guess."""
    misled_share: float = 0.12
    """Colour is ignored if it contradicts more than this share of clear shapes. Guess."""


@dataclass(frozen=True)
class CloseLookConfig:
    """Magnifying a small or narrow index: classify/close_look.py."""

    factors: tuple[tuple[float, float], ...] = (2.2, 2.2), (3.0, 1.6)
    """The magnifications that are tried, across and down. Guess."""
    sample: int = 8
    """So many unclear cards are tried first, of which most must turn clear. Guess."""
    misfit_share: float = 0.5
    """A view counts if its ranks leave less than this share of the faces' misfit. Guess."""
    agreeing: float = 0.6
    """Its suits count only if this share of them are the faces' likeliest. Guess."""
    weights: tuple[float, float] = 0.25, 1.0
    """Those of the faces' scores and the view's. Guess."""


@dataclass(frozen=True)
class SelfMatchConfig:
    """Matching a picture's cards with each other: classify/self_match.py."""

    rounds: int = 2
    """The most rounds of matching and assigning. Guess."""
    beyond_doubt: float = 8.0
    """The margin at which matching is skipped: thin sure margins are checked too. Guess."""
    blur_px: float = 0.7
    """The standard deviation of the blur before matching. Guess."""
    search_px: int = 2
    """How far a template is shifted each way. Guess."""
    rank_windows_px: tuple[int, int] = 13, 22
    """The sides of the square windows in which ranks are compared. Guess."""
    suit_windows_px: tuple[int, int] = 9, 16
    """The same for suits. Guess."""
    least_shown_share: float = 0.3
    """A row helps to place a window only if this share of the crops show it. Guess."""
    ink_quantiles: tuple[float, float] = 0.08, 0.6
    """The quantiles of a window's ink that stand for a sparse and a usual card. Guess."""
    gains: tuple[float, float] = 0.6, 1.6
    """The least and greatest factor on a template's contrast. Guess."""
    least_noise: float = 0.003
    """The floor of the usual distance between like signs, as a share of their energy. Guess."""
    steepness: float = 4.0
    """The cost for each factor of e in distance beyond the nearest template. Guess."""
    tolerated_cost: float = 0.7
    """Taken off every cost, so that near ties cost nothing. Guess."""
    most_cost: float = 4.0
    """The highest cost of one comparison. Guess."""
    poor_match: tuple[float, float] = 3.0, 6.0
    """A crop's weight fades out between these multiples of the usual distance. Guess."""
    least_agreement: float = 0.9
    """The share of the sure cards that a comparison must name rightly to count. Guess."""
    fewest_checked: int = 6
    """The fewest sure cards on which that share is measured. Guess."""
    other_colour: float = 0.03
    """The squared distance between unit colours above which two inks differ. Guess."""


@dataclass(frozen=True)
class DeckMatchConfig:
    """Matching cards with taught decks: classify/deck_match.py."""

    blur_px: float = 1.0
    """The standard deviation of the blur before matching. Guess."""
    search_px: int = 2
    """How far a template is shifted each way. Guess."""
    patch_px: int = 5
    """The side of the square over which differences are averaged. Guess."""
    shortlist: int = 6
    """How many of the roughly nearest templates are compared closely. Guess."""
    near_shortlist: float = 1.5
    """Templates within this factor of the shortlist's last may be as near as it. Guess."""
    same_deck: float = 0.3
    """The most that the usual difference from the nearest face is, over that from any. Guess."""
    same_art: float = 0.02
    """Decks within this of the best such ratio have the same art. Guess."""
    least_noise: float = 6e-4
    """The floor of the usual squared difference between like faces; white is 1. Guess."""
    steepness: float = 6.0
    """The cost for each factor of e in difference beyond the usual. Guess."""
    tolerated_cost: float = 1.0
    """Taken off every cost, so that near ties cost nothing. Guess."""
    most_cost: float = 12.0
    """The cost of a plain mismatch. Guess."""
    untaught_cost: float = 3.0
    """The cost of a card that the deck has no face for. Guess."""


@dataclass(frozen=True)
class CutConfig:
    """Trying other cuts and places: locate/cuts.py and classify/alternatives.py."""

    same_edge: float = 0.05
    """Two edges nearer than this are one, in card widths. Guess."""
    moved: float = 0.15
    """A cut with no edge this near a card's leaves that card out, in card widths. Guess."""
    index_contrast: int = 60
    """An index differs from its paper by more than this, in levels of 255. Guess."""
    unseen_edge_log_odds: float = -1.0
    """The log odds of an edge that the splitter did not choose. Guess."""
    edge_weight: float = 0.5
    """The weight of an edge's log odds beside the namer's for its card. Guess."""
    fewest_signs: int = 3
    """How many places must show no rank to be taken for marked foundations. Guess."""
    faint_rank: float = 0.5
    """With no likelier rank, what lies on a place may be only its sign. Guess."""
    unseen_rank: float = 0.12
    """A card whose rank is no likelier than this was named by the deck rule alone. Guess."""
    plain_edge_log_odds: float = 4.0
    """A crop's own log odds, with `in_fan_log_odds`, from which its edge plainly shows. Guess."""
    clear_rank: float = 0.6
    """The probability that the rank under such an edge must have. Guess."""
    most_loss: float = 8.0
    """The most log odds by which a cut that is tried trails the first. Guess."""
    most_grids: int = 3
    """How many other ways of cutting the table are decoded. Guess."""
    other_paper: int = 60
    """A place that differs by more levels from each column's card may hold none. Guess."""
    dim_share: float = 0.75
    """An ace whose paper has less of the usual brightness may be a foundation's mark. Guess."""
    twin_difference: float = 45.0
    """Two places that nowhere differ by this much are alike, in levels of 255. Guess."""


@dataclass(frozen=True)
class PeriodConfig:
    """Cutting columns at the period of their printing: locate/period.py."""

    steps: tuple[float, float] = 0.16, 1.2
    """The shortest and longest step that is tried, in card widths. Guess."""
    most_steps: int = 2
    """How many of the likeliest steps are decoded. Guess."""
    fewest_gained: int = 3
    """How many more cards such a cut must give to be tried. Guess."""
    band: float = 0.15
    """The height over which a pile's sides are measured, in card widths. Guess."""
    lost_side: float = 0.4
    """A pile ends where its sides fall below this share of its first card's. Guess."""


@dataclass(frozen=True)
class MarkConfig:
    """Reading the marks on empty foundations: classify/marks.py and decode/slots.py."""

    faintest: float = 2.0
    """The least contrast at a mark's outline, in levels of 255. Guess."""
    blurs_px: tuple[float, float] = 0.4, 0.7
    """The blurs that are tried: a small diamond needs little, a noisy ground more. Guess."""
    strongest_percentile: float = 99.5
    """Where a place's strongest contrast is taken: the smallest mark covers a hundredth. Guess."""
    levels: tuple[float, ...] = 0.7, 0.5, 0.35, 0.2
    """The shares of a place's strongest contrast at which outlines are traced. Guess."""
    least_over_grain: float = 1.5
    """None is traced at less than this many times the place's median contrast. Guess."""
    smallest: float = 0.08
    """The least height of a mark, in card widths. Guess."""
    aspects: tuple[float, float] = 0.55, 1.35
    """The least and greatest width of a suit's sign, over its height. Guess."""
    word_aspect: float = 1.8
    """The least width of a word, over its height. Guess."""
    least_overlap: float = 0.83
    """The mean overlap of marks with their suits' signs, as a share of the union. Guess."""
    least_letter_overlap: float = 0.8
    """The same for a letter A. Guess."""
    least_lead: float = 0.02
    """The lead in total overlap over any other order of the suits. Guess."""
    most_shortfall: float = 0.04
    """How much better a mark may overlap another suit's sign than its own. Guess."""


@dataclass(frozen=True)
class GameConfig:
    """Telling FreeCell's relatives: decode/game.py."""

    one_deck_share: float = 0.8
    """The share of the cards that must be clear and fit one deck, for a relative. Guess."""
    fewest_too_deep: int = 2
    """Columns whose eighth card does not build, from which the deal was not FreeCell's. Guess."""
    twin_contrast: float = 2.0
    """A place in the middle whose contrast is this far from a cell's is a logo. Guess."""
    dashed_share: float = 0.3
    """The share of a place's side that a dashed outline covers at least. Guess."""
    wider_gap: float = 1.25
    """A gap this many times the narrowest parts two groups of places. Guess."""
    group_gap: float = 1.08
    """A gap this many times the usual one may part the cells from the foundations. Guess."""
    split_cost: float = 1.5
    """The cost of two foundations at each end of the cells. Guess."""
    faintest_outline: float = 6.0
    """The least strength of a drawn place's sides, in levels of 255. Guess."""
    cover_contrast: float = 50.0
    """What differs from the table by more levels of 255 may be covering a place. Guess."""
    clipped_share: float = 0.5
    """With a top stronger than this share of a drawn place's, a place begins. Guess."""
    doubtful_share: float = 0.4
    """A count is in doubt if all its extra places have less of the others' outline. Guess."""
    extra_share: float = 0.6
    """Of more places than FreeCell's, each has edges of this share of the usual strength. Guess."""
    bare_share: float = 0.2
    """With sides weaker than this share of a drawn place's, there is no place. Guess."""


@dataclass(frozen=True)
class AirborneConfig:
    """Noticing a card in the air: decode/airborne.py."""

    line_slack: float = 0.025
    """How far a card's side may lie from its column's line, in card widths. Guess."""
    lost_side: float = 0.35
    """A side weaker than this share of the usual is not on the line. Guess."""
    slanted_share: float = 0.58
    """The share of a band through which a tilted card's side stays at one x. Guess."""
    found_side: float = 0.5
    """A side stronger than this share of the usual lies beside the line. Guess."""
    alike_sides: float = 0.7
    """A card is on its line if its weakest side there has this share of its strongest. Guess."""
    faintest_side: float = 20.0
    """The least usual strength at which sides are compared, in levels of 255. Guess."""
    least_tilt: float = 2.0
    """A lower edge that slants by fewer degrees is level, as in a straightened photo. Guess."""
    tilt_ratio: float = 1.5
    """A card is tilted if a slanting edge is this much stronger than any level one. Guess."""
    foot_px: int = 3
    """How thick a card's lower edge may be, at the width to which cards are scaled. Guess."""
    step_slack: float = 0.04
    """Two steps that differ by less are the same, in card widths. Guess."""
    least_slack_px: float = 2.5
    """The floor of that, for small cards. Guess."""
    fewest_steps: int = 8
    """The fewest covered cards among which a step can be odd. Guess."""
    row_slack: float = 0.07
    """How far a pile may begin above or below its row, in card widths. Guess."""


@dataclass(frozen=True)
class AssignmentConfig:
    """Assigning cards to crops: decode/assignment.py and decode/constraints.py."""

    ace_in_cell_cost: float = 7.0
    """The cost of an ace in a cell rather than at home. Guess."""
    foundations_first_cost: float = 0.5
    """The cost of foundations in the left group of places. Guess."""
    out_of_group_cost: float = 6.0
    """The cost of dividing cells from foundations elsewhere than between groups. Guess."""
    certain_log_odds: float = 7.0
    """From these log odds, whether a crop is a card is not questioned. Guess."""
    most_doubtful_crops: int = 4
    """How many crops are tried both as a card and as none. Guess."""
    most_pairings: int = 8
    """How many choices of foundations and crops get a full assignment. Guess."""
    broken_run_probability: float = 1e-3
    """The probability that a card beyond the dealt ones does not build. Guess."""
    ruled_out_cost: float = 60.0
    """The cost of any other card in a crop whose card is known. Guess."""
    worst_fix_cost: float = 30.0
    """The most that a fix may cost: more than misnaming one card's rank and suit. Guess."""


@dataclass(frozen=True)
class ConfidenceConfig:
    """Deciding whether a board is sure: decode/confidence.py."""

    sure_margin: float = 4.0
    """The log odds by which a sure board leads any other. See benchmarks/reader_parts.py."""
    worst_card_cost: float = 7.5
    """A card that costs more than this in its crop is in doubt. Guess."""
    worst_foundation_cost: float = 2.5
    """The same for a foundation's top card. Guess."""
    worst_board_cost: float = 22.0
    """A board that costs more than this in all is never sure. Guess."""
    hopeless_cost: float = 25.0
    """If ranks alone cost more, no corner or template is tried. Guess."""
    no_guess_cost: float = 70.0
    """A board that costs more than this is not even offered as a guess. Guess."""
    worst_cost_with_one_missing: float = 10.0
    """The most that 51 cards may cost for the last to be named. Guess."""
    fewest_to_teach: int = 44
    """With fewer cards outside the foundations, an unreadable table is no board. Guess."""
    most_doubts_to_recut: int = 8
    """With more doubts, the fault is the deck's and other cuts are not tried. Guess."""
    outvoted_by: int = 3
    """A rank is unseen if so many more of its cards look like others than like it. Guess."""
    most_options: int = 4
    """How many cards a doubt lists. Guess."""


@dataclass(frozen=True)
class DealConfig:
    """Recovering the deal's number: decode/deal_number.py."""

    searched: int = 10_000_000
    """The highest deal number that is searched. Guess."""
    filters: int = 6
    """How many of the surest cards narrow the search. Guess."""
    most_checked: int = 20
    """How many of the deals that are left are dealt out and compared. Guess."""
    least_agreeing: int = 8
    """The fewest cards that name a deal: a false one in under 1 of 100,000 boards. Guess."""
    least_share: float = 0.85
    """The share of the sure, unmoved cards that must agree with the deal. Guess."""


@dataclass(frozen=True)
class TeachConfig:
    """Learning a deck: teach.py."""

    fewest_cards: int = 40
    """The fewest cards in the columns that a deck is learnt from. Guess."""
    most_miscounted_columns: int = 2
    """How many columns may seem to hold another number of cards than the board's. Guess."""
    clear_rank: float = 0.98
    """The probability above which a rank is clear. Guess."""
    readable_share: float = 0.75
    """The share of clear ranks above which they are checked against the board. Guess."""
    agreeing_share: float = 0.4
    """The share of cards that must repeat a pairing of seen and given rank. Guess."""


@dataclass(frozen=True)
class PhotoConfig:
    """Choosing between the ways to read a picture: any_picture.py."""

    most_doubtful_share: float = 0.3
    """A board with more of its cards in doubt tells less than the fans that were seen. Guess."""
    unclear_card_cost: float = 0.5
    """What a repeated or unnamed card takes from an attempt's count of named ones. Guess."""
    upright_cards: int = 45
    """Cards in columns, clear ones twice, that no screen shows on its side or head. Guess."""
    fanned_cards: int = 25
    """So many, counted likewise, show that it does not lie on its side. Guess."""
    drawn_unevenness: float = 0.015
    """No hand lays fans whose steps differ by less, in card widths. Guess."""
    level_radians: float = 0.02
    """A picture whose sides straightening turns by more is no screenshot. Guess."""
    most_pixels: int = 1_500_000
    """The most that are searched at one scale with no plain ground: 45-pixel cards at 4K. Guess."""
    most_tables: int = 2
    """How many tables are tried with care on a screen, if the first shows few cards. Guess."""
    most_products: float = 18e9
    """The networks' work after which a photo gets no second attempt. See benchmarks/photos.py."""
    most_attempts: int = 2
    """The attempts at each table. More only take longer. See benchmarks/photos.py."""
    most_doubts_to_settle: int = 4
    """With more, another look at a screen only doubles the time. See benchmarks/photos.py."""
    most_views: int = 3
    """How many earlier looks of a camera at one scene add to the next. Guess."""


PILES = PileConfig()
APART = ApartConfig()
EDGES = EdgeConfig()
GRID = GridConfig()
COLUMNS = ColumnConfig()
PLACES = PlaceConfig()
CROPS = CropConfig()
NAMER = NamerConfig()
EVIDENCE = EvidenceConfig()
CLOSE_LOOK = CloseLookConfig()
SELF_MATCH = SelfMatchConfig()
DECK_MATCH = DeckMatchConfig()
CUTS = CutConfig()
PERIOD = PeriodConfig()
MARKS = MarkConfig()
GAME = GameConfig()
AIRBORNE = AirborneConfig()
ASSIGNMENT = AssignmentConfig()
CONFIDENCE = ConfidenceConfig()
DEAL = DealConfig()
TEACH = TeachConfig()
PHOTOS = PhotoConfig()
