// The one-page summary. `__init__.py` gives it finished text, which is shown as it is and never evaluated.
#let given = json(bytes(sys.inputs.page))
#let paint = given.colours.pairs().map(((name, code)) => (name, rgb(code))).to-dict()
#let (side, above, below) = (42pt, 34pt, 28pt)
#let (least-chart, usual-chart, most-chart) = (125pt, 165pt, 270pt)

#set document(title: given.title, author: if given.author == "" { () } else { given.author })
#set page(
  paper: given.paper,
  margin: (x: side, top: above, bottom: below),
  background: place(top, rect(width: 100%, height: 9pt, fill: paint.accent)),
)
#set text(font: given.fonts, fill: paint.ink, lang: "en", hyphenate: false, overhang: false)
#set par(leading: 0.56em, spacing: 0.95em)
#set block(spacing: 0.8em)
#set list(marker: text(paint.chance)[•], body-indent: 0.55em, spacing: 0.9em)
#show heading: it => block(below: 0.75em, text(weight: "bold", it.body))
// A name with no spaces would run off the page. Scripts that join their letters have their own rules.
#show regex("[!-~\p{Latin}\p{Greek}\p{Cyrillic}□…]{26,}"): it => it.text.clusters().map(box).join()
// Hebrew or Arabic in an English sentence would pull the figures that follow it to its other side. So it is set apart:
// a quoted name, or else a run of its words.
#let backwards = "[\u{590}-\u{8ff}\u{fb1d}-\u{fdff}\u{fe70}-\u{fefc}]"
#let apart = ("“[^“”A-Za-z]*B[^“”A-Za-z]*”", "B(?:[ \u{200c}\u{200d}-]*B)*")
#show regex(apart.join("|").replace("B", backwards)): it => box(text(dir: rtl, it))
// The analyst's own title or headline may run that way as a whole.
#let own(words) = if words.contains(regex(backwards)) and not words.contains(regex("[A-Za-z]")) {
  box(text(dir: rtl, words))
} else { words }

#let caption(words) = heading(level: 2, text(0.8em, paint.muted, words))
#let strongly(words, size) = if words != "" { par(text(size, weight: "bold", words)) }
#let ruled(body) = block(width: 100%, stroke: (top: 0.6pt + paint.rule), inset: (top: 0.9em), body)

#let masthead = grid(
  columns: (1fr, auto),
  column-gutter: 18pt,
  align: horizon,
  {
    text(1.15em, paint.muted, weight: "bold", own(given.title))
    if given.author != "" { linebreak() + text(0.95em, paint.muted, own(given.author)) }
  },
  if given.logo != none {
    context {
      let logo = image.with(bytes(given.logo), format: "svg", alt: "Logo")
      let size = measure(logo())
      logo(width: size.width * calc.min(110pt / size.width, 32pt / size.height))
    }
  },
)

#let answer = {
  let size = if given.answer.headline.clusters().len() > 140 { 1.25em } else { 1.5em }
  heading(level: 1, par(leading: 0.62em, text(size, own(given.answer.headline))))
  if given.answer.points != () { v(0.3em) + par(text(1.05em, given.answer.points.join(" "))) }
}

#let decision(part) = block(width: 100%, fill: paint.wash, stroke: (left: 3pt + paint.accent), inset: (x: 1.3em, y: 1.1em), {
  caption(part.name)
  strongly(part.headline, 1.25em)
  if given.stakes != none {
    let tile((figure, name)) = text(1.4em, weight: "bold", figure) + linebreak() + text(0.9em, paint.muted, name)
    let tiles = given.stakes.figures.map(tile)
    block(above: 1.2em, grid(columns: tiles.len() * (1fr,), column-gutter: 1.5em, ..tiles))
    par(text(0.9em, paint.muted, given.stakes.assumed))
  }
  list(..part.points)
})

#let money(part) = ruled({
  caption(part.name)
  strongly(part.headline, 1.1em)
  part.points.map(par).join()
})

// Each column's width with only the header wrapped, and with nothing wrapped.
#let column-widths(grid) = range(grid.header.len()).map(x => {
  let across(words, size, weight) = measure(text(size, weight: weight, words)).width + 1.1em.to-absolute() + 1pt
  let cells = grid.rows.map(row => across(row.at(x), 1em, if x == grid.stress { "bold" } else { "regular" }))
  let header = grid.header.at(x)
  let least = calc.max(..cells, ..header.split(" ").map(word => across(word, 0.92em, "bold")))
  (least, calc.max(least, across(header, 0.92em, "bold"))).map(each => calc.min(each, 150pt))
})

#let facts(grid, widths, room) = {
  let row(cells, ..look) = cells.enumerate().map(((x, cell)) => {
    text(weight: if x == grid.stress { "bold" } else { "regular" }, ..look, cell)
  })
  let (least, wanted) = (widths.map(array.first).sum(), widths.map(array.last).sum())
  let ease = if wanted > least { calc.clamp((room - least) / (wanted - least), 0, 1) } else { 0 }
  table(
    columns: widths.map(((tight, loose)) => (tight + (loose - tight) * ease) / 1pt * 1fr),
    inset: (x: 0.55em, y: if grid.rows.len() > 6 { 0.4em } else { 0.68em }),
    align: (x, y) => (if x == 0 or grid.prose { left } else { right }) + (if y == 0 { bottom } else { horizon }),
    fill: (x, _) => if x == grid.stress { paint.wash },
    stroke: (_, y) => (bottom: if y == 0 { 1pt + paint.ink } else { 0.5pt + paint.rule }, top: if y == 1 { 1pt + paint.ink }),
    table.header(..row(grid.header, fill: paint.muted, weight: "bold", size: 0.92em)),
    ..grid.rows.map(row).flatten(),
  )
  if grid.note != "" { par(text(0.9em, paint.muted, grid.note)) }
}

#let label(each) = context {
  let words = text(each.size * 1pt, rgb(each.colour), weight: if each.bold { "bold" } else { "regular" }, each.text)
  let size = measure(words)
  let shift = size.width * (left: 0, center: 0.5, right: 1).at(each.flush)
  let set-out = box(width: size.width + 0.1pt, fill: if each.on_white { white }, outset: 2.2pt, words)
  let turned = rotate(-each.slant * 1deg, origin: right + horizon, set-out)
  place(top + left, dx: each.x * 1pt - shift, dy: each.y * 1pt - size.height / 2, turned)
}

#let chart(drawn, height) = ruled({
  heading(level: 2, text(0.9em, drawn.title))
  block(width: 100%, height: height, {
    if "shapes" in drawn {
      image(bytes(drawn.shapes), format: "svg", width: 100%, height: 100%, alt: drawn.title + ". " + drawn.guide)
    }
    drawn.labels.map(label).join()
  })
  par(text(0.85em, paint.muted, drawn.guide))
})

#let risks(part, shown) = ruled({
  caption(part.name)
  strongly(part.headline, 1.1em)
  let rest = part.points.len() - shown
  let more = if rest == 1 [1 more point does] else [#rest more points do]
  list(..part.points.slice(0, shown), ..if rest > 0 { (strong[#more not fit on this page. Ask the analyst.],) })
})

#let foot = ruled({
  set text(7.2pt, paint.muted)
  if given.missing != "" { par(strong(given.missing)) }
  par(given.basis.map(((name, words)) => [#strong(name.replace(" ", "\u{a0}") + ":")~#words]).join([#h(0.5em) ]))
})

// The fact box stands beside the money if it is narrow enough, and otherwise above it.
#let figures(width) = context {
  let worth = if given.money != none { money(given.money) }
  if given.facts == none { return worth }
  let widths = column-widths(given.facts)
  if worth == none or widths.map(array.first).sum() > 0.58 * width {
    return stack(spacing: 1.55em, facts(given.facts, widths, width), ..if worth != none { (worth,) })
  }
  let share = calc.clamp(widths.map(array.last).sum() / width, 0.46, 0.55) * width
  share = calc.max(share, widths.map(array.first).sum())
  grid(columns: (share, 1fr), column-gutter: 20pt, facts(given.facts, widths, share), worth)
}

#let body(width, size, shown, height) = block(width: width, {
  set text(size)
  let parts = (
    masthead,
    answer,
    if given.decision != none { decision(given.decision) },
    if given.facts != none or given.money != none { figures(width) },
    if given.chart != none { chart(given.chart, height) },
    if given.risks != none { risks(given.risks, shown) },
  )
  stack(spacing: 1.55em, ..parts.filter(each => each != none))
})

// What gives way, in turn: the type, the chart's height, the last of the risks, and then the scale of the whole.
#let fitted(width, room) = {
  let count = if given.risks == none { 0 } else { given.risks.points.len() }
  let fewest = calc.min(count, 3)
  let tries = (
    ..(10.5pt, 10pt, 9.5pt, 9pt).map(size => (size, count, usual-chart)),
    ..range(calc.min(count, 20), fewest - 1, step: -1).map(shown => (8.5pt, shown, least-chart)),
  )
  for (size, shown, height) in tries {
    let spare = room - measure(body(width, size, shown, height)).height
    if spare >= 0pt { return (width, size, shown, calc.min(height + spare, most-chart)) }
  }
  while true {
    (width, room) = (width * 1.03, room * 1.03)
    let spare = room - measure(body(width, 8.5pt, fewest, least-chart)).height
    if spare >= 0pt { return (width, 8.5pt, fewest, least-chart + spare) }
  }
}

// All is placed, and nothing flows, so there can be no second page.
#context {
  let width = page.width - 2 * side
  let room = page.height - above - below - measure(foot, width: width).height - 14pt
  let fit = fitted(width, room)
  [#metadata((fit.first() / 1pt, fit.last() / 1pt)) <room>]
  let whole = body(..fit)
  place(top + left, scale(width / fit.first() * 100%, origin: top + left, box(..measure(whole), whole)))
  place(bottom, foot)
}
