"""The tracker's tuned numbers, by topic.

Read them at call time, as `config.MATCHING.stays`, so that a benchmark can replace a topic.
A match score is a correlation with a card's template: 1 is perfect, and 0 is no match.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class MatchingConfig:
    """What is enough to associate a card with a place."""

    stays: float = 0.62
    """Score to stay in place; a pointer on the index costs 0.3. See benchmarks/tracking.py."""
    arrives: float = 0.75
    """Score to be taken to lie in a new place. See benchmarks/tracking.py."""
    arrives_in_run: float = 0.5
    """Score to arrive, if a later card of its run scores `arrives`. See benchmarks/tracking.py."""
    whole_agrees: float = 0.6
    """Score of a whole card that confirms a match of its top. See benchmarks/tracking.py."""
    whole_suffices: float = 0.85
    """Score of a whole card that stays though its top fails. See benchmarks/tracking.py."""
    certain: float = 0.99
    """In a pale deck, a look-alike can agree in every pixel, but scores less than this. Guess."""
    clear: float = 0.95
    """Score from which a template is kept and added to. Guess."""
    stale: float = 0.85
    """A card that scores less is matched again at rest, and cut anew from a reading. Guess."""
    leaps: float = 0.9
    """Score to come from deep in a foundation, or, if never seen whole, to skip a rank. Guess."""
    close_call: float = 0.03
    """Two cards whose scores differ by less are each tried a pixel to every side. Guess."""
    same_colour: int = 25
    """Two colours are the same if no channel differs by this many levels of 255. Guess."""
    even_table: int = 5
    """How much two neighbouring parts of a plain table differ at most. Guess."""
    other_colour: int = 60
    """Two colours differ if a channel does by more levels than this. Guess."""


@dataclass(frozen=True)
class TemplateConfig:
    """How templates are cut and compared."""

    width_px: int = 64
    """Every card is scaled to this width, so the work does not grow with the screen. Guess."""
    height_px: int = 90
    """Every card is scaled to this height. Guess."""
    trim_x: float = 0.025
    """Card widths cut from each side, as edges and corners show what lies behind. Guess."""
    trim_y: float = 0.02
    """Card heights cut from the top, and from the bottom. Guess."""
    least_rows: int = 4
    """The fewest scaled rows that are compared. Guess."""
    top: float = 0.3
    """The top share of a card's height by which it is found, unless less shows. Guess."""
    exact_error: int = 56
    """No pixel differs from its template by more levels unless something lies over it. Guess."""
    shifted_error: int = 120
    """No pixel changes by more levels when a card lies half a pixel off. Guess."""
    pointer_size: float = 0.4
    """A pointer is at most so many card widths across, and down. Guess."""
    tint: int = 12
    """If most of a card differs by more levels, its two sights do not make one template. Guess."""
    kept_per_changed: int = 3
    """So many cards that keep their look when uncovered outweigh one that changed it. Guess."""
    ink_share: float = 0.02
    """The share of a card's top that its index fills with plain ink, at least. Guess."""
    least_red: int = 40
    """Red ink has so many more levels of red than of green, beyond its paper's. Guess."""
    black_share: float = 0.25
    """Black ink has less than this share of that. Guess."""
    least_contrast: float = 0.25
    """A tint leaves this share of the contrast; anything fainter is drawn on the felt. Guess."""
    least_valid: float = 0.25
    """The share of a template's pixels that must be unmasked for it to match. Guess."""
    least_peak: float = 0.5
    """Score in the green channel from which a place is worth comparing in colour. Guess."""


@dataclass(frozen=True)
class PlacementConfig:
    """Where cards are expected. A step is the share of a card's height that the next one leaves."""

    slack: float = 0.05
    """How many card widths a card at rest may lie from where it is expected. Guess."""
    hover_lift: float = 0.1
    """How many card widths a buried card rises under the pointer. Guess."""
    reader_slack: float = 0.08
    """By how many card widths the reader and a track may differ on a card's place. Guess."""
    size_slack: float = 0.06
    """A card whose width is within this share of the usual one was only measured roughly. Guess."""
    slot_error_x: float = 0.48
    """How many card widths an unpinned slot may be from its estimate. Guess."""
    slot_error_y: float = 0.35
    """How many card heights an unpinned slot may be from its estimate. Guess."""
    poor_estimate: float = 0.2
    """If a slot proves this many card widths off, the empty ones may be anywhere. Guess."""
    usual_step: float = 0.2
    """The step that is assumed if no column shows one. Guess."""
    least_step: float = 0.07
    """The smallest step at which a card is looked for. Guess."""
    spread: float = 1.3
    """How many times the widest step so far a column may be fanned. Guess."""
    squeeze: float = 0.75
    """The share of a step that is trusted to stay in sight while a column is squeezed. Guess."""


@dataclass(frozen=True)
class OcclusionConfig:
    """When a tracked board is complete, and when it is lost."""

    most_hidden: int = 3
    """How many more buried cards, which cannot move, a pointer hides. More is a dialog. Guess."""
    least_median_score: float = 0.85
    """A lower median may be a new deal: in a plain deck all cards are roughly alike. Guess."""
    edge_share: float = 0.5
    """With less of its height on the screen, a card may be under a taskbar. Guess."""
    least_seen: float = 0.3
    """With a smaller share of its cards in sight, the board is lost. Guess."""


@dataclass(frozen=True)
class ChangeConfig:
    """How changed pixels are noticed."""

    noise: int = 32
    """Codecs and dithering change a still picture by up to about this many levels. Guess."""
    motion: int = 80
    """A moving card changes pixels by more levels than this; most backdrops by fewer. Guess."""
    samples_per_card: int = 32
    """Samples across a card's width: a changed index must touch several. Guess."""
    frame_step_px: int = 4
    """The distance between the samples that tell whether a whole frame is still. Guess."""
    least_changed_samples: int = 60
    """Fewer than the smallest card has, and more than a pointer, a caret or a clock. Guess."""
    least_linear_scale: float = 0.45
    """Down to this scale, the quicker way of resizing misses hardly a pixel. Guess."""


@dataclass(frozen=True)
class TimingConfig:
    """How long the tracker waits before it believes or reports something."""

    rest_s: float = 0.035
    """A board rests once no card has moved for this long: just over a frame at 30 Hz. Guess."""
    off_slot_s: float = 0.4
    """The wait for rest instead, when a card is out of line and may only be held. Guess."""
    longest_hold_s: float = 10.0
    """A mouse button that stays down for longer over a changed board may be stuck. Guess."""
    check_s: float = 2.0
    """The longest wait for the reader to bear out a move that only a rough match shows. Guess."""
    confirm_s: float = 0.25
    """A board that shows for less may be a card passing over a pile. Guess."""
    rematch_s: float = 0.5
    """The longest wait for stillness before the piles that changed are matched again. Guess."""
    longest_drag_s: float = 3.0
    """A picture that keeps changing puts off giving up by at most this. Guess."""
    unmarked_s: float = 0.3
    """How long our marks are taken away, to see what lies under them. Guess."""
    lingering_s: float = 0.4
    """No template is cut from where one of our marks lay this lately. Guess."""
    unplaced_s: float = 1.0
    """A card that has left, and shows nowhere for this long, lies out of sight. Guess."""
    rival_s: float = 1.2
    """How long the cards of a refused reading must lie still for it to win. Guess."""
    airborne_rival_s: float = 1.8
    """The same if a card seemed to be in the air, and its move was not the expected one. Guess."""
    give_up_s: float = 1.5
    """How long a board may be out of sight before that is reported. Guess."""


@dataclass(frozen=True)
class ScheduleConfig:
    """When the reader is called."""

    read_gap_s: float = 3.0
    """Over time, the reader is called no more often than this. Guess."""
    most_credit: float = 8.0
    """How many calls can be saved up. Guess."""
    most_rereads: int = 4
    """How often a still board is read again while it allows no hint. Guess."""
    reread_px: int = 13
    """By how much each of those readings widens the crop. Guess."""
    trim_px: int = 3
    """By how much each narrows the whole frame, while no board is in sight. Guess."""
    audit_s: float = 3.0
    """A player who waits this long may be stuck on a card misread while it was covered. Guess."""
    still_s: float = 0.1
    """How long a picture is still before it is searched and read, if the board is lost. Guess."""
    still_in_sight_s: float = 0.4
    """How long a picture is still before it is read, if the board is partly in sight. Guess."""
    longest_wait_s: float = 0.5
    """Failed calls lengthen those two waits, up to this. Guess."""
    long_still_s: float = 0.8
    """A picture that is still for this long is likely to be worth a call. Guess."""
    hovered_s: float = 1.5
    """How long a picture is still before it is read, if a pile is only hovered over. Guess."""
    urgent_s: float = 15.0
    """A board that was whole this lately is worth nearly all the credit. Guess."""
    never_still_s: float = 1.2
    """A picture that keeps changing for this long is read all the same. Guess."""


@dataclass(frozen=True)
class ReacquireConfig:
    """How a board or a card is found elsewhere, or in earlier frames."""

    coarser: int = 4
    """Shrinks a card this many times, to 8 samples across: the piles' outline is matched. Guess."""
    same_picture: float = 0.7
    """Score at which a board's snapshot is found again. Guess."""
    same_card: float = 0.88
    """Score at which a whole card is found away from its pile. Guess."""
    most_held_cards: int = 3
    """How many missing cards are looked for all over the board. Guess."""
    most_unread: int = 16
    """How many frames in which no board was read are kept. Guess."""
    unread_bytes: int = 64_000_000
    """The memory that those frames may take. Guess."""


@dataclass(frozen=True)
class IdentityConfig:
    """How cards are named, and one game is told from another."""

    most_tries: int = 5000
    """How many steps the search for namings of the doubtful cards may take. Guess."""
    most_lead: int = 3
    """So many sure readings in a row settle a doubt, however many left it open. Guess."""
    most_swaps: int = 6
    """Two readings that differ in more pairs of cards are of different deals. Guess."""
    another_deal: int = 6
    """An unrelated board that differs in fewer cards is ours, misread during a drag. Guess."""
    most_stray_cards: int = 8
    """A late board this near the last one is of its game, though cards have left home. Guess."""
    most_games: int = 6
    """How many games can be set aside and resumed. Guess."""
    most_boards: int = 500
    """How many of a game's boards are remembered. Guess."""


@dataclass(frozen=True)
class MotionConfig:
    """How the motion of the whole table is estimated. Distances are in card widths."""

    anchors: int = 5
    """How many piles' first cards vote. Guess."""
    least_votes: int = 3
    """How many must agree: the pointer can lift one, and a dragged run hide another. Guess."""
    sway: float = 0.15
    """How far a card is looked for first, and to the sides. Guess."""
    scroll: float = 3.0
    """How far it is looked for then, up and down. Guess."""
    least_score: float = 0.85
    """Score of a near vote, which may be out by half a pixel. Guess."""
    least_far_score: float = 0.96
    """Score of a far vote: in a plain deck, other cards of its column are much like it. Guess."""
    slack: float = 0.08
    """How far the table may sway before its rectangles are given again. Guess."""


@dataclass(frozen=True)
class DragConfig:
    """What counts as a try of the expected move."""

    changed_share: float = 0.08
    """Share of a place that must change: one white card on another changes only pips. Guess."""
    faint_share: float = 0.003
    """Share of a place that a card's edge or a small index changes. Guess."""
    faint_change_s: float = 0.5
    """How long both ends must differ that little, as our last marks may still fade. Guess."""
    least_known: float = 0.6
    """With less of the hinted cards clear of our marks, their move may not show. Guess."""
    follow_s: float = 0.4
    """How long after their ghost was dropped the cards themselves may set off. Guess."""
    touched_share: float = 0.04
    """The same for the hinted cards, which a selection may only raise a little. Guess."""
    most_hidden_share: float = 0.5
    """Share of the other cards that no drag changes. Guess."""
    reach: float = 0.7
    """How far from its target a card counts as over it, in its own widths and heights. Guess."""
    least_score: float = 0.7
    """Score of a card, or of its translucent ghost, over the target. Guess."""
    least_gain: float = 0.1
    """By how much that score must exceed the best one there at rest. Guess."""
    longest_refusal_s: float = 1.2
    """Cards that are back this soon after they landed were refused, not undone. Guess."""
    returns: int = 3
    """Returns from which each is a refusal: a quick drop can fall between two frames. Guess."""
    stirred_share: float = 0.015
    """Share of a run that changes when it is shaken. Guess."""
    stirs: int = 4
    """Times that a run or an ace stirs and stays, which count as a refusal. Guess."""
    trips: int = 2
    """Trips of the pointer from a run or an ace to its target that count as a refusal. Guess."""
    card_trips: int = 3
    """The same for another card, whose refusal costs a detour. Guess."""
    trip_s: float = 0.8
    """How long after such a trip the button may still be let go. Guess."""
    touches: int = 3
    """Selections of these cards and no others that count as a refusal. Fewer are a hover. Guess."""


@dataclass(frozen=True)
class FoundationConfig:
    """What speaks for a suit's foundation, in refusals of its ace there."""

    mark_weight: float = 1.1
    """The suit's sign on it. One suit moves with another, so two slips move none. Guess."""
    habit_weight: float = 0.2
    """The suit lay there in an earlier game. Guess."""


@dataclass(frozen=True)
class FinishConfig:
    """What shows that a game was finished."""

    lately_s: float = 1.0
    """How long before the last card is gone the evidence may have been seen. Guess."""
    least_cards: int = 2
    """Cards that went home in that time: more than a player sends by hand. Guess."""
    least_steps: int = 5
    """Frames that each show fewer cards than the last, as no fade or cut does. Guess."""
    least_contrast: float = 12.0
    """The foundations' contrast with the empty places, in levels of 255. Guess."""
    emptied_contrast: float = 0.3
    """A pile with less than this share of that contrast has been emptied. Guess."""
    emptied_share: float = 0.5
    """The share of the piles that must look so: a dialog covers some. Guess."""


@dataclass(frozen=True)
class OwnPageConfig:
    """How the frame round a board of our own is recognised."""

    slack: int = 3
    """Levels of 255 by which a capture may change a line's grey. Guess."""
    most_gap_px: int = 2
    """From one line to the other: a browser's zoom can blend a pixel between them. Guess."""


@dataclass(frozen=True)
class CameraConfig:
    """Following a table through a camera: camera.py and camera_motion.py."""

    motion_side_px: int = 160
    """The longer side of the picture in which motion is sought. Guess."""
    blur_px: float = 0.7
    """How much that picture is blurred. See benchmarks/camera_games.py."""
    dark: float = 24
    """Added to each level, so that noise in the dark is no motion. Guess."""
    least_change: float = 0.18
    """The logarithm of the factor by which a pixel must change. See benchmarks/camera_games.py."""
    moving_share: float = 0.0015
    """The share of such pixels from which something moves. Guess."""
    rest_s: float = 0.1
    """How long nothing must have moved before the table is read. Guess."""
    restless_s: float = 0.5
    """Between readings while something keeps moving. Guess."""
    retry_s: float = 0.12
    """Between readings of a still table that is not yet clear. Guess."""
    quick_tries: int = 4
    """How many come that quickly. Guess."""
    audit_s: float = 2.0
    """Between all later readings of a still table. Guess."""
    occluded_s: float = 4.0
    """How long the board may be out of sight before that is said. Guess."""
    lost_s: float = 6.0
    """After so long, every other reading forgets the last board and the camera's place. Guess."""
    most_creep: float = 0.3
    """A card that moves further between two looks, in card widths, is in a hand. Guess."""
    most_displaced: int = 3
    """A board that differs in more cards is not judged as one move. Guess."""
    most_in_no_deal: int = 8
    """One that differs in no more is no new deal, even if it cannot be of the game. Guess."""


MATCHING = MatchingConfig()
TEMPLATE = TemplateConfig()
PLACEMENT = PlacementConfig()
OCCLUSION = OcclusionConfig()
CHANGE = ChangeConfig()
TIMING = TimingConfig()
SCHEDULE = ScheduleConfig()
REACQUIRE = ReacquireConfig()
IDENTITY = IdentityConfig()
MOTION = MotionConfig()
DRAG = DragConfig()
FOUNDATIONS = FoundationConfig()
FINISH = FinishConfig()
OWN_PAGES = OwnPageConfig()
CAMERA = CameraConfig()
