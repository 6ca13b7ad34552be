"""The toolkit: a Textual app for each caller of a shared host. It knows no blackjack.

It is ordinary Textual, with four ideas added. Start at `app.py`.

Turns
-----
Textual answers keys through many message queues at once. So a key that is typed while a screen is
still opening can reach the wrong screen. Here, every key, click, timer and piece of news waits in
one queue, and is answered in a *turn* of its own. A turn ends before the next one begins.

At the end of each turn the top screen's `present` sets its widgets' reactive values, and one frame
is sent. A `Refusal` that is raised anywhere in a turn is shown to the caller, and the call goes on.
A binding's action already runs in a turn. Anything else asks for one with `app.later(action)`.
A timer that only moves a picture may do without: it sets a panel's values, and a frame follows.

Inks
----
Callers' terminals differ: some have millions of colours, some sixteen and some none. So nothing
here is drawn in a colour. Each cell is drawn in an *ink*, which says what the cell is for, such as
`Ink.MUTED` or `Ink.BAD`. A caller's `Look` says how each ink and each character appears on their
terminal. A colour in a stylesheet is shown as the nearest ink, so `color: red` gives `Ink.BAD`.

The fast path
-------------
All output goes through the `Painter`. It remembers what the caller's terminal shows, and sends only
the cells that have changed. There are two ways to reach it.

- Textual's way. Its compositor renders the widgets, and the app hands the result to the painter.
  A `WidgetScreen` works this way, and so does any ordinary `Screen` or `ModalScreen`.
- The fast path. A `DrawnScreen` holds only `Panel` widgets. Each panel draws its rows on a
  `Canvas`, and the screen hands them straight to the painter. That halves the CPU of a key, so the
  screens that every caller passes through are of this kind. A panel also works under the
  compositor, in this app or in any other.

Touch
-----
A caller on a phone has a finger and no keys. For them `app.by_touch` is true, and the key bar is a
pad of large buttons, which are made from the screen's hints and press the same keys. So most
screens need nothing more. `widgets/buttons.py` draws them, and `terminal/page.py` explains typing.

What cannot work on a shared host, such as saving a screenshot, raises `NotInACall`. Its message
says what to use instead.
"""

import os

# Textual reads this on import, and delays each frame until its frame timer next ticks. That timer
# runs only while something waits to be drawn, so a faster one costs nothing while a caller is idle.
os.environ["TEXTUAL_FPS"] = "500"
