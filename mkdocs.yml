site_name: fortune-engine
site_description: A rules engine for the Changing Fortunes card-draw RPG.
copyright: >-
  The cards and combat come from <em>Changing Fortunes</em>, by Bill Horst-Kotter.
  Luck comes from the <em>Unofficial Elder Scrolls RPG</em>, third edition.

nav:
  - Start here: index.md
  - Rules:
      - rules/index.md
      - rules/characters.md
      - rules/checks.md
      - rules/fortune.md
      - rules/traits.md
      - rules/combat.md
      - rules/turns.md
      - rules/healing.md
      - rules/luck.md
      - rules/burning.md
      - rules/d100.md
      - rules/together.md
      - rules/scenes.md
      - rules/flavors.md
  - Guides:
      - guides/embed.md
      - guides/flavor.md
      - guides/prepare.md
      - guides/encounter.md
      - guides/odds.md
      - guides/print.md
      - guides/table.md
  - odds-of-the-game.md
  - Flavors: # docs/hooks/flavor_pages.py adds a page for each folder in flavors/
      - flavors/index.md
  - Reference:
      - API:
          - Overview: reference/api.md
          - Rules and characters: reference/api-characters.md
          - Playing: reference/api-play.md
          - Moves: reference/api-moves.md
          - Events: reference/api-events.md
          - Saves and errors: reference/api-saves.md
          - Without a game: reference/api-mechanics.md
          - Text and charts: reference/api-text.md
          - Flavor content: reference/api-content.md
          - Flavor effects: reference/api-effects.md
          - Odds: reference/api-odds.md
          - Testing: reference/api-testing.md
      - reference/effects.md
      - reference/formulas.md
      - reference/flavor-files.md
      - reference/python-flavors.md
      - reference/sheets.md
      - reference/command.md
      - reference/formats.md
      - reference/errors.md
      - reference/limits.md
      - reference/benchmarks.md
      - reference/compatibility.md
  - architecture.md

exclude_docs: |
  /hooks/
  __pycache__/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  icon:
    logo: material/cards
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }

extra_css:
  - stylesheets/manual.css

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true

hooks:
  - docs/hooks/flavor_pages.py
  - docs/hooks/odds_figures.py

watch: [flavors, src]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/hooks/attrs_classes.py]
            docstring_section_style: list
            docstring_options: { warn_missing_types: false }
            filters: ["!^_"]
            heading_level: 3
            line_length: 80
            members_order: source
            merge_init_into_class: true
            overloads_only: true
            separate_signature: true
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
