"""Creating, naming and deleting the user's own decks."""

from ...wire.actions import DeckHistory, DeleteDeck, NameDeck, NewDeck, PickDeck
from ..performing import handles
from ..teaching import deck_files, library
from ..teaching.deck import Deck
from ..workspace import Workspace


@handles(NewDeck)
def new_deck(work: Workspace, action: NewDeck) -> None:
    blank = Deck(id=library.new_id(), steps=[])
    library.edit(work, library.copy_of(library.own(work), "deck.copy_of") if action.copy else blank)


@handles(PickDeck)
def pick_deck(work: Workspace, action: PickDeck) -> None:
    work.own_id = action.value


@handles(DeleteDeck)
def delete_deck(work: Workspace, _: DeleteDeck) -> None:
    deck = library.own(work)
    library.push_undo(work, deck)
    work.records.delete(library.OWN + deck.id)
    if work.deck and work.deck.id == deck.id:
        work.leave_lesson()
        work.deck = work.last_step = None
    title = deck.title[work.words.language] or work.words("deck.untitled")
    work.flash["notice"] = work.words("deck.deleted", title=title)


@handles(NameDeck)
def name_deck(work: Workspace, action: NameDeck) -> None:
    is_new = action.deck and library.OWN + action.deck not in work.records
    deck = Deck.read({"id": action.deck, "steps": []}) if is_new else library.own(work, action.deck)
    language = action.language or work.words.language
    library.edit(work, deck.changed(title=deck.title.written(language, action.value)))


@handles(DeckHistory)
def deck_history(work: Workspace, action: DeckHistory) -> None:
    stacks = (work.deck_past, work.deck_future)
    source, other = stacks if action.by < 0 else stacks[::-1]
    if source:
        wanted = deck_files.from_link(source[-1])
        now = library.get(work, library.OWN, wanted.id)
        library.edit(work, wanted, undoable=False)
        other += [now.packed] if now else []
        source.pop()
