// One function for each kind of block.

#import "style.typ": *
#import "chart.typ": chart

#let bold = text.with(weight: "semibold")
#let note(words) = text(size: small-size, fill: muted, words)

// A cell is its text, or a dictionary if it is strong or a link.
#let cell(value) = if type(value) == str { value } else if value.link != none { link(value.link, value.text) } else { bold(value.text) }

// typst lays out a row of unknown height twice, and again for each grid around it. So heights are
// given wherever they are known.
#let row-height(size, air) = 0.73 * size + 2 * air

#let data-table(data, size: 8pt, air: 3.2pt, header: auto) = {
  set text(size: size, number-width: "tabular")
  let last = data.columns.len() - 1
  let body = table(
    columns: data.columns.map(column => if column.width == none { column.share * 1fr } else { column.width * 1pt }),
    align: (x, y) => (if data.columns.at(x).numeric { right } else { left }) + (if y == 0 { bottom } else { top }),
    inset: data.columns.enumerate().map(((x, column)) => (left: if x == 0 or column.numeric { 0pt } else { 10pt }, right: 0pt, y: air)),
    rows: (header, if data.fits { row-height(size, air) } else { auto }),
    stroke: none,
    table.header(..data.columns.map(column => {
      let words = text(fill: muted, size: chart-size, column.heading)
      // Keeps a long heading from running into the one before it.
      if column.numeric and " " in column.heading { pad(left: 6pt, words) } else { words }
    }), table.hline(stroke: 0.5pt + muted)),
    ..data.cells.map(cell),
  )
  // A short table is never split; a long one repeats its header.
  block(breakable: data.cells.len() > 12 * (last + 1), body)
}

#let key-figures(figures) = grid(
  columns: figures.map(_ => 1fr),
  row-gutter: 6pt,
  column-gutter: 8pt,
  ..figures.map(figure => note(figure.label)),
  ..figures.map(figure => text(size: 19pt, weight: "semibold", fill: accent, figure.value)),
  ..figures.map(figure => note(figure.detail)),
)

#let facts(rows) = {
  set text(size: 8pt)
  let body = table(columns: (92pt, 1fr), stroke: none, inset: (x: 0pt, y: 3pt), ..rows.map(((label, words)) => (text(fill: muted, label), words)).flatten())
  // A short list stays whole, so that no report ends on a page of two lines.
  block(breakable: rows.len() > 16 or rows.flatten().map(str.len).sum(default: 0) > 2500, body)
}

#let callout(data) = block(
  breakable: false,
  width: 100%,
  above: 11pt,
  below: 11pt,
  inset: (left: 9pt, y: 2pt),
  stroke: (left: if data.urgent { 2.5pt + accent } else { 1pt + faint }),
  {
    par(text(size: chart-size, weight: "semibold", fill: if data.urgent { accent } else { muted }, upper(data.label)) + h(7pt) + bold(data.title))
    if data.body != "" { block(above: 6.5pt, data.body) }
    if data.table != none { block(above: 5pt, data-table(data.table, air: 2.4pt)) }
    if data.remedy != "" { block(above: 6.5pt, data.remedy) }
  },
)

#let card-row = row-height(small-size, 2.1pt)

// Of a card's table and chart, or none if a cell may wrap.
#let card-height(data) = if data.table.fits {
  calc.max(card-row * (data.table.cells.len() / data.table.columns.len() + 1), if data.chart == none { 0pt } else { data.chart.height * 1pt + 3pt })
}

#let card(data) = block(breakable: false, width: 100%, {
  bold(data.title) + h(6pt) + text(size: chart-size, fill: muted, data.facts)
  if data.flag != "" { h(1fr) + text(size: chart-size, weight: "semibold", fill: accent, upper(data.flag)) }
  if data.text != "" { block(above: 5pt, text(size: 8pt, data.text)) }
  let numbers = data-table(data.table, size: small-size, air: 2.1pt, header: card-row)
  let (height, curves) = (card-height(data), if data.chart != none { chart(data.chart) })
  let beside = if data.chart == none { 0pt } else { data.chart.width * 1pt + 8pt }
  if height == none {
    block(above: 3pt, grid(columns: (1fr, beside), numbers, align(right, pad(top: 3pt, curves))))
  } else {
    block(above: 3pt, width: 100%, height: height, place(top + left, block(width: 100% - beside, numbers)) + place(top + right, dy: 3pt, curves))
  }
})

#let cards(row, across) = if across == 1 { card(row.first()) } else {
  let heights = row.map(data => if data.text == "" { card-height(data) })
  grid(columns: (1fr,) * across, rows: if none in heights { auto } else { calc.max(..heights) + 10pt }, column-gutter: 20pt, ..row.map(card))
}

#let question(data) = block(breakable: false, above: 15pt, grid(
  columns: (22pt, 1fr, 44pt),
  bold(data.number),
  {
    set text(size: 10pt)
    data.text
    if data.options.len() == 0 { block(above: 22pt, line(length: 70%, stroke: 0.5pt + muted)) }
    for (letter, words) in data.options { block(above: 7pt, grid(columns: (16pt, 1fr), bold(letter), words)) }
  },
  align(right, note(data.points)),
))

#let render(blocks) = for item in blocks {
  let kind = item.kind
  if kind == "heading" { heading(level: 1, item.text) }
  else if kind == "subheading" { heading(level: 2, item.text) }
  else if kind == "paragraph" { block(sticky: item.leads, par(item.text)) }
  else if kind == "note" { block(above: 7pt, note(item.text)) }
  else if kind == "figures" { block(below: 14pt, key-figures(item.figures)) }
  else if kind == "facts" { facts(item.rows) }
  else if kind == "callout" { callout(item) }
  else if kind == "table" { data-table(item) }
  else if kind == "chart" { chart(item) }
  else if kind == "question" { question(item) }
  else if kind == "beside" { block(above: 14pt, breakable: false, grid(columns: item.columns.map(_ => 1fr), column-gutter: 20pt, ..item.columns.map(render))) }
  else if kind == "cards" {
    for row in item.cards.chunks(item.across) { block(above: 12pt, breakable: false, cards(row, item.across)) }
  }
  else if kind == "panels" {
    for row in item.charts.chunks(item.across) { block(above: 6pt, breakable: false, grid(columns: (1fr,) * item.across, rows: row.first().height * 1pt, ..row.map(chart))) }
  }
}
