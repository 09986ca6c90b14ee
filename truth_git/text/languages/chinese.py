"""Chinese, glossed word by word into the English that the reader knows."""

GLOSSES = {
    "added": "添加 新增 增加 加入 创建 新建 引入",
    "removed": "删除 移除 去掉 去除 删掉",
    "updated": "更新 修改 重构 调整 优化 改动",
    "changed": "改 更改 变更",
    "fixed": "修复 修正",
    "renamed": "重命名 改名 更名",
    "moved": "移动 迁移 提取",
    "replaced": "替换",
    "set": "设置 设 设定",
    "raised": "升级 提高 提升 调高",
    "lowered": "降低 减少 降级 调低",
    "enabled": "启用 开启",
    "disabled": "禁用 关闭",
    "from": "从 由",
    "to": "为 到 成 至",
    "in": "在",
    "and": "和 与 及 以及 并 并且",
    "only": "只 仅 仅仅",
    "not": "不 未 没有 无需",
    "will": "将会 将要 计划 后续 以后 待 下一步",
    "previously": "之前 以前 此前 原来 曾经",
    "if": "如果 若 当",
    "so": "以便 从而 因为 避免 用于",
    "function": "函数 方法",
    "class": "类",
    "field": "字段 参数 常量 变量",
    "file": "文件",
    "tests": "测试 测试用例 单元测试",
    "docs": "文档",
    "comments": "注释",
    "route": "路由 接口",
    "dependency": "依赖",
    "version": "版本 版本号",
    "seconds": "秒",
    "ms": "毫秒",
    "minutes": "分钟",
    # Particles that English has no word for.
    "also": "将 把 了 已 已经 个",
    ",": "， 、 中 里",
    ";": "；",
    ":": "：",
    ".": "。 ！",
    "?": "？",
    "(": "（",
    ")": "）",
}

#: Patterns, under the names of `english.MOODS`.
MOODS = {
    "condition": "如果|假设|假如|若(?!干)",
    "occasion": "一旦|等到|(?<![适相])当(?![前作成])|只有|只要",
    "supposition": "是否",
    "wish": "应该|必须|(?<![按该本])计划(?![的内外中书]|完成率|任务)",
    "aim": "确保|確保",
    "need": "需要|(?<![申邀])请(?!求)",
    "guess": "可能",
    "past": "之前|此前|以前",
}
#: After a clause, these make it a condition or a question.
CONDITION_AFTER = "[时后吗]"
#: These show that the writer reports something done.
OWN_WORK = "[我已了]"

#: For each kind of claim, and any shape of token that it needs, the words without which the hook need not load it.
CUES = {
    "runs": ("通过", "通過", "成功", "全绿"),
    "tests": ("测试", "測試"),
    "measurement": ("耗时", "延迟", "吞吐", "提速", "快了", "基准"),
    "shifts": ("从", "由", "→", "->"),
    "log": ("不再出现", "次成功"),
    "log route": ("调用",),
    "live number": ("正在监听",),
    "online link": ("已合并",),
}
