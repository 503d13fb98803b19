{% import "lms.html" as parts -%}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for pool in pools %}
{% set number = loop.index %}
<question type="category"><category><text>$course$/top/{{ category }}/Question {{ "%02d"|format(number) }}</text></category></question>
{% for question in pool %}
<question type="{{ "multichoice" if question.choices else "essay" }}">
  <name><text>Question {{ number }}, version {{ loop.index }}</text></name>
  <questiontext format="html"><text>{{ parts.text(question)|forceescape }}</text></questiontext>
  <generalfeedback format="html"><text>{{ parts.solution(question)|forceescape }}</text></generalfeedback>
  <defaultgrade>1</defaultgrade>
{% if question.choices %}
  <single>true</single>
  <shuffleanswers>true</shuffleanswers>
  <answernumbering>ABCD</answernumbering>
{% for choice in question.choices %}
  <answer fraction="{{ 100 if choice.is_right else 0 }}" format="html">
{% if choice.svg %}
    <text>{% filter forceescape %}<img src="@@PLUGINFILE@@/diagram.svg" alt="{{ choice.text }}">{% endfilter %}</text>
    <file name="diagram.svg" path="/" encoding="base64">{{ base64(choice.svg) }}</file>
{% else %}
    <text>{{ parts.sentences(choice.text)|forceescape }}</text>
{% endif %}
    <feedback format="html"><text>{{ parts.sentences(choice.feedback)|forceescape }}</text></feedback>
  </answer>
{% endfor %}
{% else %}
  <responseformat>monospaced</responseformat>
  <responserequired>1</responserequired>
  <responsefieldlines>10</responsefieldlines>
  <graderinfo format="html"><text>{{ parts.solution(question)|forceescape }}</text></graderinfo>
{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
