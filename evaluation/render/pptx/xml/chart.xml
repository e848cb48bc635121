{# The order of elements is the schema's, and PowerPoint refuses any other. #}
{% import "shapes.xml" as draw %}

{% macro font(size, colour, bold=false) %}<a:pPr><a:defRPr sz="{{ size * 100 }}" b="{{ bold | int }}">{{ draw.fill(colour) }}</a:defRPr></a:pPr>{% endmacro %}
{% macro text(size, colour, bold=false) %}<c:txPr><a:bodyPr rot="0" vert="horz" wrap="none"/><a:lstStyle/><a:p>{{ font(size, colour, bold) }}<a:endParaRPr lang="en-GB"/></a:p></c:txPr>{% endmacro %}

{% macro stroke(colour, width, dash="solid", opacity=1) %}
<c:spPr><a:ln w="{{ width | emu }}">
  {% if width %}{{ draw.fill(colour, opacity) }}<a:prstDash val="{{ {'dashed': 'dash', 'dotted': 'sysDot'}.get(dash, dash) }}"/><a:round/>{% else %}<a:noFill/>{% endif %}
</a:ln></c:spPr>
{% endmacro %}

{% macro cells(kind, reference, values) %}
<c:{{ kind }}Ref><c:f>{{ reference }}</c:f><c:{{ kind }}Cache>
  {% if kind == "num" %}<c:formatCode>General</c:formatCode>{% endif %}
  <c:ptCount val="{{ values | length }}"/>
  {% for value in values %}{% if value is not none %}<c:pt idx="{{ loop.index0 }}"><c:v>{{ value }}</c:v></c:pt>{% endif %}{% endfor %}
</c:{{ kind }}Cache></c:{{ kind }}Ref>
{% endmacro %}

{% macro shown(value=false, name=false) %}
<c:showLegendKey val="0"/><c:showVal val="{{ value | int }}"/><c:showCatName val="0"/><c:showSerName val="{{ name | int }}"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>
{% endmacro %}

{% macro heading(series, index) %}
<c:idx val="{{ index }}"/><c:order val="{{ index }}"/><c:tx>{{ cells("str", series.columns[1].heading, [series.name]) }}</c:tx>
{% endmacro %}

{% macro values(series, x_tag, y_tag) %}
{% set x, y = series.columns %}
<c:{{ x_tag }}>{{ cells("str" if x_tag == "cat" else "num", x.cells, x.values) }}</c:{{ x_tag }}>
<c:{{ y_tag }}>{{ cells("num", y.cells, y.values) }}</c:{{ y_tag }}>
{% endmacro %}

{% macro labels(series) %}
{% if series.labels %}
<c:dLbls>
  {% for label in series.labels %}
  <c:dLbl>
    <c:idx val="{{ label.point }}"/>
    {% if label.shift or label.rise %}<c:layout><c:manualLayout><c:x val="{{ label.shift }}"/><c:y val="{{ 0 - label.rise }}"/></c:manualLayout></c:layout>{% endif %}
    {% if label.number_format %}<c:numFmt formatCode="{{ label.number_format }}" sourceLinked="0"/><c:spPr>{{ draw.fill("white") }}</c:spPr>{% endif %}
    {{ text(label.size, label.colour, bold=true) }}<c:dLblPos val="{{ label.position }}"/>
    {{ shown(value=label.number_format != "", name=not label.number_format) }}
  </c:dLbl>
  {% endfor %}
  {{ shown() }}
  <c:extLst><c:ext uri="{CE6537A1-D6FC-4f65-9D91-7224C49458BB}" xmlns:c15="http://schemas.microsoft.com/office/drawing/2012/chart"><c15:showLeaderLines val="0"/></c:ext></c:extLst>
</c:dLbls>
{% endif %}
{% endmacro %}

{% macro title(axis, turn) %}
<c:title>
  <c:tx><c:rich><a:bodyPr rot="{{ turn }}" vert="horz"/><a:lstStyle/><a:p>{{ font(size, "muted") }}<a:r><a:rPr lang="en-GB" sz="{{ size * 100 }}" b="0">{{ draw.fill("muted") }}</a:rPr><a:t>{{ axis.title }}</a:t></a:r></a:p></c:rich></c:tx>
  <c:overlay val="0"/>
</c:title>
{% endmacro %}

{% macro value_axis(axis, id, upright) %}
<c:valAx>
  <c:axId val="{{ id }}"/>
  <c:scaling>{% if axis.is_log %}<c:logBase val="10"/>{% endif %}<c:orientation val="minMax"/><c:max val="{{ axis.high }}"/><c:min val="{{ axis.low }}"/></c:scaling>
  <c:delete val="0"/><c:axPos val="{{ 'l' if upright else 'b' }}"/>
  {% if upright %}<c:majorGridlines>{{ stroke("grid", 0.75) }}</c:majorGridlines>{% endif %}
  {{ title(axis, -5400000 if upright else 0) }}
  <c:numFmt formatCode="{{ axis.number_format }}" sourceLinked="0"/>
  <c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/>
  {{ stroke("muted", 0 if upright else 1) }}{{ text(size, "muted") }}
  <c:crossAx val="{{ 3 - id }}"/><c:crosses val="autoZero"/><c:crossBetween val="{{ 'between' if bars else 'midCat' }}"/>
  {% if not axis.is_log %}<c:majorUnit val="{{ axis.step }}"/>{% endif %}
</c:valAx>
{% endmacro %}

{% set axes %}<c:axId val="1"/><c:axId val="2"/>{% endset %}
<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" {{ draw.namespaces }}>
  <c:date1904 val="0"/><c:roundedCorners val="0"/>
  <c:chart>
    <c:autoTitleDeleted val="1"/>
    <c:plotArea>
      <c:layout><c:manualLayout>
        <c:layoutTarget val="inner"/><c:xMode val="edge"/><c:yMode val="edge"/>
        <c:x val="{{ (plot.left - box.left) / box.width }}"/><c:y val="{{ (plot.top - box.top) / box.height }}"/>
        <c:w val="{{ plot.width / box.width }}"/><c:h val="{{ plot.height / box.height }}"/>
      </c:manualLayout></c:layout>
      {% if bars %}
      {% set shares, baseline = series %}
      <c:barChart>
        <c:barDir val="col"/><c:grouping val="clustered"/><c:varyColors val="0"/>
        <c:ser>{{ heading(shares, 0) }}<c:spPr>{{ draw.fill(shares.colour) }}</c:spPr><c:invertIfNegative val="0"/>{{ labels(shares) }}{{ values(shares, "cat", "val") }}</c:ser>
        <c:gapWidth val="30"/>{{ axes }}
      </c:barChart>
      <c:lineChart>
        <c:grouping val="standard"/><c:varyColors val="0"/>
        <c:ser>
          {{ heading(baseline, 1) }}{{ stroke(baseline.colour, 0) }}<c:marker><c:symbol val="none"/></c:marker>{{ labels(baseline) }}
          {# A line stops at the middle of the outer bars, while its trend can run on to the edges. #}
          <c:trendline>{{ stroke(baseline.colour, baseline.width, baseline.stroke) }}<c:trendlineType val="linear"/><c:forward val="0.5"/><c:backward val="0.5"/><c:dispRSqr val="0"/><c:dispEq val="0"/></c:trendline>
          {{ values(baseline, "cat", "val") }}<c:smooth val="0"/>
        </c:ser>
        <c:marker val="1"/>{{ axes }}
      </c:lineChart>
      <c:catAx>
        <c:axId val="1"/><c:scaling><c:orientation val="minMax"/></c:scaling><c:delete val="0"/><c:axPos val="b"/>
        {{ title(x, 0) }}<c:numFmt formatCode="General" sourceLinked="0"/>
        <c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/>
        {{ stroke("muted", 1) }}<c:txPr><a:bodyPr rot="{{ -60000 * slant if names.is_slanted else 0 }}" vert="horz"/><a:lstStyle/><a:p>{{ font(names.size, "muted") }}<a:endParaRPr lang="en-GB"/></a:p></c:txPr>
        <c:crossAx val="2"/><c:crosses val="autoZero"/><c:auto val="0"/><c:lblAlgn val="ctr"/><c:lblOffset val="100"/><c:tickLblSkip val="1"/><c:noMultiLvlLbl val="1"/>
      </c:catAx>
      {% else %}
      <c:scatterChart>
        <c:scatterStyle val="lineMarker"/><c:varyColors val="0"/>
        {% for each in series %}
        <c:ser>
          {{ heading(each, loop.index0) }}{{ stroke(each.colour, each.width, each.stroke, each.opacity) }}
          <c:marker>
            {% if each.dot %}<c:symbol val="circle"/><c:size val="{{ each.dot }}"/><c:spPr>{{ draw.fill(each.colour) }}<a:ln w="12700">{{ draw.fill("white") }}</a:ln></c:spPr>
            {% else %}<c:symbol val="none"/>{% endif %}
          </c:marker>
          {{ labels(each) }}{{ values(each, "xVal", "yVal") }}<c:smooth val="0"/>
        </c:ser>
        {% endfor %}
        {{ axes }}
      </c:scatterChart>
      {{ value_axis(x, 1, false) }}
      {% endif %}
      {{ value_axis(y, 2, true) }}
      <c:spPr><a:noFill/></c:spPr>
    </c:plotArea>
    <c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/>
  </c:chart>
  <c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
</c:chartSpace>
