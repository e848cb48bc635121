{# All the dots of one part as a single shape, in hundredths of a cell. #}
{% import "shapes.xml" as draw %}
{% macro point(step, x, y) %}<a:{{ step }}><a:pt x="{{ x }}" y="{{ y }}"/></a:{{ step }}>{% endmacro %}
{% macro circle(x, y, radius, turn) %}
{{ point("moveTo", x + radius, y) }}
{% for start in (0, 10800000) %}<a:arcTo wR="{{ radius }}" hR="{{ radius }}" stAng="{{ start }}" swAng="{{ turn * 10800000 }}"/>{% endfor %}
<a:close/>
{% endmacro %}
{% set radius, hole = (shape.radius * 100) | round | int, (shape.hole * 100) | round | int %}
<p:spPr {{ draw.namespaces }}>
  {{ draw.frame(box) }}
  <a:custGeom>
    <a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/><a:rect l="0" t="0" r="r" b="b"/>
    <a:pathLst>
      <a:path w="{{ columns * 100 }}" h="{{ rows * 100 }}">
        {% for column, row in cells %}
        {% set x, y = column * 100 + 50, row * 100 + 50 %}
        {% if shape.is_diamond %}
        {{ point("moveTo", x, y - radius) }}{{ point("lnTo", x + radius, y) }}{{ point("lnTo", x, y + radius) }}{{ point("lnTo", x - radius, y) }}<a:close/>
        {% else %}
        {{ circle(x, y, radius, 1) }}{% if hole %}{{ circle(x, y, hole, -1) }}{% endif %}
        {% endif %}
        {% endfor %}
      </a:path>
    </a:pathLst>
  </a:custGeom>
  {{ draw.fill(colour) }}<a:ln><a:noFill/></a:ln>
</p:spPr>
