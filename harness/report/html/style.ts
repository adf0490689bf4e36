export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --sunk: #f0f2f5; --text: #1b2028; --muted: #59626f; --line: #dde1e7; --link: #1552b5;
  --same: #17693a; --same-fill: #e4f4ea; --differs: #ad1a24; --differs-fill: #fde8e8; --gap: #775000; --gap-fill: #fdf1cf;
  --ours: #1764c7; --theirs: #b84e00;
  --mono: ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101318; --card: #181c23; --sunk: #20262f; --text: #e4e8ee; --muted: #9ca6b4; --line: #2e3541; --link: #8ab8ff;
    --same: #72d39a; --same-fill: #15301f; --differs: #ff9b9b; --differs-fill: #431b1f; --gap: #f0c65e; --gap-fill: #392d0e;
    --ours: #72b0ff; --theirs: #ffa35c;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 90rem; margin: 0 auto; padding: clamp(.75rem, 3vw, 2rem); background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif; overflow-wrap: anywhere;
  font-variant-ligatures: no-contextual;
}
h1 { margin: .1rem 0 .6rem; font-size: clamp(1.35rem, 4vw, 1.9rem); line-height: 1.25; }
h2 { margin: 1.8rem 0 .6rem; font-size: 1.1rem; }
h3 { margin: 1.3rem 0 .4rem; font-size: .95rem; }
h4 { margin: 0 0 .4rem; font-size: .9rem; }
p, figure { margin: .3rem 0; }
a { color: var(--link); text-underline-offset: 2px; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; }
a:focus-visible { outline-offset: 2px; }
summary { cursor: pointer; }
small { display: block; color: var(--muted); font-size: .75rem; font-weight: 400; }
footer { margin-top: 2rem; }
.muted, figcaption, footer { color: var(--muted); font-size: .85rem; }
.legend { margin-top: .5rem; }
.same { --tone: var(--same); --fill: var(--same-fill); }
.differs { --tone: var(--differs); --fill: var(--differs-fill); }
.gap { --tone: var(--gap); --fill: var(--gap-fill); }
.none { --tone: var(--muted); --fill: var(--sunk); }
header, .card, .scroll { border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
header { padding: 1rem 1.25rem; border-top: 4px solid var(--tone); }
h1 .sign { color: var(--tone); }
.eyebrow { color: var(--muted); font: .85rem var(--mono); }
.cause { margin-top: -.3rem; font-size: 1.05rem; }
.counts { line-height: 1.9; }
.sign { font-weight: 700; }
.badge { padding: .12rem .55rem; border-radius: 1rem; background: var(--fill); color: var(--tone); font-size: .85rem; font-weight: 600; white-space: nowrap; }
.tag { padding: 0 .3rem; border: 1px dashed var(--muted); border-radius: 4px; color: var(--muted); font-size: .75rem; }
.notice { margin-top: .6rem; padding: .4rem .7rem; border-radius: 6px; background: var(--sunk); }
ul { margin: 0; padding: 0; list-style: none; }
.plain li { margin: .2rem 0; }
.attention li { display: grid; grid-template-columns: 8.2rem 1fr; gap: .2rem .5rem; padding: .5rem 1rem; }
.attention li + li, .more, .scene + .scene { border-top: 1px solid var(--line); }
.attention a, .name { font-weight: 600; }
.more > summary, .scene > summary { padding: .55rem 1rem; }
.scene > summary:hover { background: var(--sunk); }
.scene > summary > * { margin-left: .35rem; }
.scene > summary > .muted { display: inline-block; }
.body { padding: 0 clamp(.6rem, 2vw, 1.1rem) 1rem; scroll-margin-top: 4rem; }
.body > .muted { margin-top: .7rem; }
.finding { margin: .5rem 0; padding: .1rem 0 .1rem .8rem; border-left: 3px solid var(--line); }
.finding li { color: var(--muted); font: .8rem/1.5 var(--mono); white-space: pre-wrap; }
.next code { padding: .15rem .4rem; border-radius: 4px; background: var(--sunk); font: .82rem/1.8 var(--mono); white-space: pre-wrap; user-select: all; }
dl { margin: 0; }
dl div { display: grid; grid-template-columns: 11rem 1fr; gap: 0 1rem; padding: .25rem .6rem; border-radius: 6px; }
dt { color: var(--muted); }
dd { margin: 0; }
dd code { font: .9em var(--mono); }
dl .key { background: var(--sunk); font-weight: 600; }
.code { margin: .4rem 0; padding: .4rem 0; font: .82rem/1.6 var(--mono); }
.code > span { display: block; width: max-content; min-width: 100%; padding: 0 .8rem; }
.code > :is(.same, .differs) { background: var(--fill); color: var(--tone); }
.code i { display: inline-block; min-width: 5ch; margin-right: 2ch; color: var(--muted); font-style: normal; text-align: right; user-select: none; }
.code mark { border-bottom: 2px solid var(--differs); background: var(--differs-fill); color: var(--differs); font-weight: 600; }

.scroll { max-height: 78vh; overflow: auto; }
table { width: 100%; border-spacing: 0; font-size: .85rem; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .7rem; text-align: left; white-space: nowrap; }
tbody th, tbody td { border-top: 1px solid var(--line); }
thead { position: sticky; top: 0; z-index: 2; }
thead th, thead td { background: var(--sunk); font-weight: 600; vertical-align: top; }
td.differs, td.gap { background: var(--fill); color: var(--tone); font-weight: 600; }
td.same, td.none { color: var(--tone); }
.matrix { scroll-padding-top: 5.5rem; }
.matrix th, .matrix td { padding-inline: .4rem; text-align: center; }
.matrix .groups th { padding-bottom: 0; color: var(--muted); font-size: .72rem; letter-spacing: .05em; text-align: left; text-transform: uppercase; }
.matrix tr > :first-child { position: sticky; left: 0; padding-left: 1rem; text-align: left; }
.matrix tbody a { display: block; width: max-content; max-width: min(17rem, 34vw); white-space: normal; }
.matrix + .matrix { margin-top: .8rem; }
.matrix tbody th { background: var(--card); font-weight: 500; }
.matrix .verdict { text-align: left; }
.matrix .edge { border-left: 1px solid var(--line); }
.matrix .badge { font-size: .8rem; }
.agreement td:first-child { width: 4rem; }
.chips { display: flex; flex-wrap: wrap; gap: .3rem; }
.chip { padding: 0 .45rem; border: 1px solid var(--line); border-radius: 5px; white-space: normal; }
.chip .muted { font-size: .75rem; }
.chip.stored { border-color: var(--text); font-weight: 600; }
.stamps td { font-family: var(--mono); font-size: .78rem; }
.stamps .twin td { border-top-style: dotted; }
.tree tbody :is(th, td) { padding-block: 0; border-top: 0; font: .8rem/1.9 var(--mono); vertical-align: top; }
.tree tbody td { min-width: 12rem; white-space: normal; }
.indent { display: inline-block; width: 1.2rem; height: 1.9em; border-left: 1px solid var(--line); vertical-align: top; }
.captures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr)); gap: .8rem; }
.captures img { display: block; max-width: 100%; border: 1px solid var(--line); border-radius: 6px; background: #fff; }
.absent { padding: 1rem; border: 1px dashed var(--muted); border-radius: 6px; color: var(--muted); }

.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 1rem 2.5rem; margin-top: 1rem; }
.plots figure { max-width: 36rem; }
svg { display: block; width: 100%; overflow: visible; }
svg path, svg circle { fill: none; }
svg text { fill: var(--muted); font-size: 11px; }
svg .callout { fill: var(--text); stroke: var(--card); stroke-width: 4; font-weight: 600; paint-order: stroke; }
.grid { stroke: var(--line); }
.marker { stroke: var(--text); stroke-dasharray: 4 3; }
.curve { stroke: var(--ours); stroke-width: 1.5; stroke-linejoin: round; }
.dots { stroke: var(--ours); stroke-width: 3.5; stroke-linecap: round; }
.links { stroke: var(--muted); stroke-width: .6; }
.ours { color: var(--ours); stroke: var(--ours); }
.theirs { color: var(--theirs); stroke: var(--theirs); }
.first { stroke: var(--text); stroke-width: 2; }
figcaption .scroll { max-height: 14rem; }
figcaption b { font-size: 1.05rem; }
@media (max-width: 40rem) {
  .attention li, dl div { grid-template-columns: 1fr; }
  svg text { font-size: 13px; }
}
@media print { .scroll { max-height: none; } }
`;
