{% set namespaces %}xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"{% endset %}
{% set colour_map %}<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>{% endset %}
{% set tree_root %}<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{% endset %}

{% macro fill(colour, opacity=1) %}
{% set alpha %}{% if opacity < 1 %}<a:alpha val="{{ (opacity * 100000) | int }}"/>{% endif %}{% endset %}
<a:solidFill>
  {% if colour in THEME_SLOTS %}<a:schemeClr val="{{ THEME_SLOTS[colour] }}">{{ alpha }}</a:schemeClr>
  {% else %}<a:srgbClr val="{{ COLOURS.get(colour, colour)[1:] }}">{{ alpha }}</a:srgbClr>{% endif %}
</a:solidFill>
{% endmacro %}

{% macro frame(box) %}
<a:xfrm><a:off x="{{ box.left | emu }}" y="{{ box.top | emu }}"/><a:ext cx="{{ box.width | emu }}" cy="{{ box.height | emu }}"/></a:xfrm>
{% endmacro %}

{% macro block(id, box, colour) %}
<p:sp>
  <p:nvSpPr><p:cNvPr id="{{ id }}" name="Rule {{ id }}"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr>
  <p:spPr>{{ frame(box) }}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{{ fill(colour) }}<a:ln><a:noFill/></a:ln></p:spPr>
</p:sp>
{% endmacro %}

{% macro placeholder(id, slot, index, on_accent="white") %}
<p:sp>
  <p:nvSpPr>
    <p:cNvPr id="{{ id }}" name="{{ slot.name }}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
    <p:nvPr><p:ph type="{{ slot.kind }}"{% if index %} idx="{{ index }}"{% endif %}/></p:nvPr>
  </p:nvSpPr>
  <p:spPr>{{ frame(slot.box) }}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>
  <p:txBody>
    <a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="{{ slot.anchor }}"><a:normAutofit/></a:bodyPr>
    <a:lstStyle>
      <a:lvl1pPr marL="{{ slot.indent | emu }}" indent="{{ -slot.indent | emu }}" algn="{{ 'r' if slot.kind == 'sldNum' else 'l' }}">
        <a:spcAft><a:spcPct val="{{ (slot.gap * 100000) | int }}"/></a:spcAft>
        {% if slot.indent %}<a:buClr><a:schemeClr val="tx2"/></a:buClr><a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPeriod"/>{% else %}<a:buNone/>{% endif %}
        <a:defRPr sz="{{ slot.largest * 100 }}" b="{{ slot.bold | int }}">{{ fill(on_accent if slot.colour == "on-accent" else slot.colour) }}</a:defRPr>
      </a:lvl1pPr>
    </a:lstStyle>
    <a:p>{% if slot.kind == "sldNum" %}{{ slide_number("‹#›") }}{% else %}<a:r><a:rPr lang="en-GB"/><a:t>{{ slot.name }}</a:t></a:r>{% endif %}</a:p>
  </p:txBody>
</p:sp>
{% endmacro %}

{% macro slide_number(number) %}
<a:fld xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" id="{5C0A7E52-31B4-4D6F-9A18-7E2B6D40C913}" type="slidenum"><a:rPr lang="en-GB"/><a:t>{{ number }}</a:t></a:fld>
{% endmacro %}

{% macro text_style(size, font="mn") %}
<a:lvl1pPr algn="l">
  <a:defRPr sz="{{ size * 100 }}">{{ fill("ink") }}<a:latin typeface="+{{ font }}-lt"/><a:ea typeface="+{{ font }}-ea"/><a:cs typeface="+{{ font }}-cs"/></a:defRPr>
</a:lvl1pPr>
{% endmacro %}
