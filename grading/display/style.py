"""Style sheets, kept small because every stored output carries its own copy.

Text takes the page's colour and tints are translucent, so one sheet suits light and dark themes.
Rules start with `div.cg` where they must outrank the notebook's own.
"""


def _compact(css: str) -> str:
    return "".join(line.strip() for line in css.splitlines())


BASE = _compact("""
    .cg{max-width:46em;line-height:1.5;overflow-wrap:anywhere;
        font-family:var(--jp-content-font-family,system-ui,sans-serif)}
    div.cg.cg code,div.cg.cg pre{color:inherit;background:#8882;border-radius:4px;font-size:.92em;
        font-family:var(--jp-code-font-family,ui-monospace,Consolas,monospace);
        white-space:pre-wrap}
    div.cg.cg code{padding:.1em .3em}
    .cg-note{margin:.4em 0;padding:.45em .8em;border-left:3px solid #4a8fd9;border-radius:4px;
        background:#4a8fd91c}
    .cg-good{border-color:#2e9e57;background:#2e9e571f}
    .cg-warning{border-color:#d99a1b;background:#d99a1b22}
""")

CHECKLIST = _compact("""
    .cg-box{border:1px solid #8885;border-radius:8px;padding:.6em 1em .7em;margin:.3em 0}
    .cg-box.cg-passed{border-color:#2e9e5799;background:#2e9e5712}
    .cg-head,.cg-row{display:flex;gap:.5em;align-items:baseline}
    .cg-head{margin-bottom:.3em}
    .cg-head>b{font-size:1.1em}
    .cg-score{margin-left:auto;white-space:nowrap;opacity:.8}
    .cg-row{padding:.1em 0}
    .cg-row>b{flex:none;width:1.1em;text-align:center}
    b.cg-passed{color:var(--jp-success-color1,#2e9e57)}
    b.cg-failed{color:var(--jp-error-color1,#e0483e)}
    b.cg-not_started,b.cg-under_way,.cg i{opacity:.72;font-style:normal}
    .cg-end{margin-top:.45em}
    .cg-bar{height:8px;margin:.4em 0 .6em;border-radius:4px;background:#8883;overflow:hidden}
    .cg-bar>div{height:100%;background:#2e9e57}
""")

FAILURE = _compact("""
    .cg-why{margin:.2em 0 .7em 1.6em}
    div.cg.cg pre{margin:.45em 0;padding:.55em .8em;line-height:1.45;word-break:normal}
    .cg pre b,.cg pre u{background:#e0483e30;border-radius:3px}
    .cg pre b{display:inline-block}
    div.cg p{margin:.4em 0;text-align:left}
    .cg summary{cursor:pointer}
    .cg-why summary{width:fit-content;font-weight:600}
    div.cg details>p{margin:.1em 0 .4em 1.1em}
    .cg-cards{display:flex;flex-wrap:wrap;gap:.4em 1.6em;margin:.6em 0;font-size:.9em}
    .cg-cards svg{display:block;max-width:100%;height:auto}
    .cg-art{display:block!important}
    .cg-alt{display:none}
    @media(max-width:480px){.cg-why{margin-inline:-.5em}div.cg.cg pre{padding:.5em;font-size:.85em}}
""")

NEXT_STEP = ".cg .cg-next pre b,.cg .cg-next pre u{background:#8883}"
