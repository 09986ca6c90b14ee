"""Words that make a sentence something other than a report of fact."""

#: What follows one of these is supposed, wished for or required, and is no report of fact.
SUPPOSED = (
    r"\b(?:if|unless|whether|suppose|assum(?:e|ing)|should|would|must|ensure|make sure|aim|plan to|for example)\b"
    r"|如果|假设|假如|是否|确保|应该|(?<![按该本])计划(?![的内外中书]|完成率|任务)"
)
