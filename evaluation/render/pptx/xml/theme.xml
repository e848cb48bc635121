<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Plainscore">
  <a:themeElements>
    <a:clrScheme name="Plainscore">
      {% set colours = dict(COLOURS, white="#FFFFFF", accent=accent) %}
      {% for name, slot in THEME_SLOTS.items() %}
      {% set tag = slot | replace("tx", "dk") | replace("bg", "lt") %}
      <a:{{ tag }}><a:srgbClr val="{{ colours[name][1:] | upper }}"/></a:{{ tag }}>
      {% endfor %}
      <a:hlink><a:srgbClr val="{{ colours.found[1:] }}"/></a:hlink>
      <a:folHlink><a:srgbClr val="{{ colours.rare[1:] }}"/></a:folHlink>
    </a:clrScheme>
    <a:fontScheme name="Plainscore">
      {% for role in ("major", "minor") %}
      <a:{{ role }}Font><a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/></a:{{ role }}Font>
      {% endfor %}
    </a:fontScheme>
    {# The format asks for three of each style. #}
    {% set plain %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endset %}
    <a:fmtScheme name="Plainscore">
      <a:fillStyleLst>{{ plain * 3 }}</a:fillStyleLst>
      <a:lnStyleLst>{% for width in (0.75, 1.5, 2.25) %}<a:ln w="{{ width | emu }}">{{ plain }}</a:ln>{% endfor %}</a:lnStyleLst>
      <a:effectStyleLst>{% for _ in range(3) %}<a:effectStyle><a:effectLst/></a:effectStyle>{% endfor %}</a:effectStyleLst>
      <a:bgFillStyleLst>{{ plain * 3 }}</a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>
