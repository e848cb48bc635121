{% import "shapes.xml" as draw %}
{{ draw.slide_number(number) }}
