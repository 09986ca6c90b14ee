"""The words that label figures, in English and Chinese. A phrase is written with underscores."""

from truth_git.text.dates import MONTHS

#: Each concept, with the words that name it.
CONCEPTS = {
    "revenue": "revenue sales turnover 营业收入 营收 收入 销售额 营业额 销售收入",
    "profit": "profit earnings net_income profitability 利润 盈利",
    "loss": "loss 亏损 损失",
    "cost": "cost expense spend spending spent expenditure 成本 费用 支出 开支",
    "price": "price 价格 单价 售价",
    "tax": "tax 税",
    "debt": "debt liabilities 负债",
    "assets": "assets 资产",
    "cash": "cash 现金",
    "budget": "budget 预算",
    "salary": "salary wage 工资 薪资",
    "research": "r&d research 研发投入 研发费用 研发",
    "margin": "margin 利率",
    "return": "yield roi annual_return annualized_return 收益率 回报率 收益",
    "drawdown": "drawdown 回撤",
    "volatility": "volatility 波动率",
    "sharpe": "sharpe 夏普",
    "win": "win_rate 胜率",
    "precision": "precision 精确率 查准率",
    "recall": "recall 召回率",
    "accuracy": "accuracy acc accurate 准确率 正确率",
    "f1": "f1",
    "coverage": "coverage covered 覆盖率",
    "error": "error err failure failed fail 错误 失败 故障 报错",
    "success": "success successful succeeded 成功",
    "uptime": "uptime availability 可用性 可用率",
    "hit": "hit_rate hit_ratio cache_hit 命中",
    "miss": "miss_rate miss_ratio cache_miss 未命中",
    "retention": "retention retained 留存",
    "conversion": "conversion converted 转化",
    "churn": "churn 流失",
    "satisfaction": "satisfaction satisfied 满意度",
    "cpu": "cpu processor 处理器",
    "memory": "memory mem ram rss heap 内存",
    "disk": "disk storage 磁盘 存储",
    "latency": "latency response_time delay 延迟 时延 延时 响应时间",
    "throughput": "throughput qps rps tps 吞吐量 吞吐",
    "time": "time duration elapsed took take runtime lasted finish 耗时 时长 用时 时间",
    "size": "size weigh space 大小 体积",
    "user": "user customer client subscriber 用户 客户",
    "allocation": "allocation alloc allocate 分配",
    "person": "people person 人数 人",
    "active": "active dau 日活跃 日活 活跃",
    "employee": "employee staff headcount worker 员工 职工",
    "order": "order purchase 订单",
    "refund": "refund 退款",
    "request": "request req 请求",
    "download": "download 下载",
    "visit": "visit visitor 访问 访客",
    "trade": "trade transaction 交易",
    "mean": "mean average avg 平均 均值",
    "p50": "p50 median 50th 中位数",
    "p90": "p90 90th",
    "p95": "p95 95th",
    "p99": "p99 99th",
    "max": "max maximum peak highest slowest 最大 最高 峰值",
    "min": "min minimum lowest fastest 最小 最低",
    "deviation": "stddev stdev deviation 标准差",
    "gross": "gross 毛",
    "net": "net 净",
    "read": "read 读取 读",
    "write": "write 写入 写",
    "cold": "cold 冷",
    "warm": "warm 热",
    "before": "before baseline old previous previously earlier prior originally 优化前 改动前 修改前 之前 此前 原来 "
    "基线 上年 上期",
    "after": "after now current currently 优化后 改动后 修改后 之后 现在 目前 当前 本期",
    "total": "total overall altogether combined together sum 合计 总计 共计 总共 一共 总和 总 共",
    "per": "per each 每 人均",
    "q1": "q1 first_quarter 第一季度 一季度",
    "q2": "q2 second_quarter 第二季度 二季度",
    "q3": "q3 third_quarter 第三季度 三季度",
    "q4": "q4 fourth_quarter 第四季度 四季度",
}

#: A figure belongs to one concept of a group, so a claim that names another is about something else.
GROUPS = {
    "measure": "revenue profit loss cost price tax debt assets cash budget salary research return drawdown volatility "
    "sharpe win precision recall accuracy f1 coverage error success uptime hit miss retention conversion churn "
    "satisfaction cpu memory disk latency throughput",
    "counted": "user employee order refund request error download visit trade",
    "statistic": "mean p50 p90 p95 p99 max min deviation",
    "basis": "gross net",
    "access": "read write",
    "start": "cold warm",
    "stage": "before after",
    "quarter": "q1 q2 q3 q4",
    "month": " ".join(MONTHS),
    "year": " ".join(map(str, range(1990, 2060))),
}
#: The groups that place a figure in time, the coarsest first.
PERIODS = ("year", "quarter", "month", "stage")
#: Concepts that say no more than the figure's unit or arithmetic does.
VAGUE = "time size total per"

#: Beside the English words of `english.TRENDS`.
TRENDS = {
    "rise": "expanded surged soared rose rise rises risen grew grow grows grown gain gained gains jumped climbed "
    "above added increases "
    "增长 增加 增大 扩大 延长 调高 调大 提升 提高 上升 上涨 增幅 涨幅 高出 多 高 涨 增 升",
    "fall": "slipped dipped slid sank plunged shaved trimmed fell fall falls fallen dropped drops declined decline "
    "shrank cut cuts lost below saves decreases "
    "下降 减少 减小 缩小 调低 调小 降低 下跌 下滑 缩短 节省 降幅 跌幅 缩减 少 低 降 跌 减",
    "faster": "加快 加速 提速 快",
    "slower": "变慢 慢",
    "either": "changed difference gap delta diff yoy 同比 环比 变化 相差 改善",
}
FILLERS = (
    "is are was were be been being has have had do does did it its there they we i you he she stood stand stands came "
    "come comes reached reach reaches went go goes got get gets hit hits made make makes saw see shows show showed "
    "measured reported recorded about around roughly approximately approx nearly almost least most only just still "
    "value values number count amount figure metric result results rate ratio level name year last percent percentage "
    "s σ op ms us ns sec kb mb gb usd eur pct versus vs compared respectively range ranged ranges ranging among out "
    "not no "
    "为 是 的 了 在 有 达到 达 到 至 从 由 约 大约 将近 接近 近 左右 超过 不到 不足 以上 以下 至少 共有 和 与 及 "
    "比 较 已经 已 "
    "个 次 笔 家 条 台 件 名 位 年 月 日 数量 数 量 率 额 该 这 其中 其 截至 之间 期间 则 也 都 仅 只 占 指标 结果 "
    "变为 变成 万元 亿元 元 毫秒 秒"
)

# The patterns below are matched against the text just before or after a figure.
ORIGIN = r"(?:\bfrom|从|由)(?: about| around|约)? ?$"
GOAL = r"(?:\b(?:to|at|of)|到了?|至|[变改整][为成]|→|->|=>)(?: about| around| just| only|约)? ?$"
BY = r"(?:\bby|了)(?: about| around|约)? ?$"
#: 增长了2倍 is growth by twice the old figure, and not to twice it.
GROWTH_FACTOR = "倍"
COMPARED = r"\b(?:against|versus|vs|compared|than|from)\b|相比|对比|[比较]"
PERIOD = r"(?:\b(?:last|past|next|previous|first|every)|过去|最近|未来|连续|每) ?$"
STATUS = r"(?:\b(?:exit(?:s|ed)?|return(?:s|ed)?|answer(?:s|ed)|respond(?:s|ed)|an?)(?: with)?|返回) ?$"
RANGE = r"\b(?:between|rang(?:e[ds]?|ing))\b|之间|区间|范围|介于"

FORECAST = (
    r"\b(?:(?:is|are) (?:expected|projected|forecast|predicted|likely|set|on track|going) to|we "
    r"(?:expect|project|predict)"
    r"|(?:will|should|could)(?: \w+ly| always| soon)? (?:double|triple|halve|grow|rise|fall|drop|reach|hit|exceed"
    r"|increase|decrease"
    r"|improve|save|cut|reduce|continue|keep|scale|pay)|will(?=[^.;,]{0,40}\d)|forecasts?|projected)\b"
    r"|预计|预测(?![准精的])|有望|将会|将达|将增|将超|将突破|将翻|将继续|将持续|明年将|未来.{0,8}将"
)
#: These are so only where they name the figure, as in "the target is" or "target latency", and not "the target area".
GOALS = r"(?:\b(?:targets?|goals?)\b|目标值?)"
OPERATORS = {
    "+": "+ plus 加 加上",
    "-": "- minus 减 减去",
    "*": "* × x times 乘 乘以",
    "/": "/ ÷ 除以",
    "=": "= ≈ equals makes is 等于",
}
#: With one of these, the figures after "between" are no range.
TWO_THINGS = r"(?i)difference|gap|choose|choice|差"
RANGE_JOINS = ("and", "to", "到", "至", "和")
DENIED = r"(?i)(?:\b(?:not|no|cannot|almost|nearly)|n't|不|不能|无法|未必|并非|未|没有)(?: be| a)? ?$"
THAN = r"\bthan\b|\b(?:above|below)\b|[比较]"
#: Between two figures: where the words of the first end, and where they turn to the second.
BREAK = r"[,;，；、|(（)）]|\b(?:and|but|while|whereas|with|(?=against|versus|vs\b|compared))|而|并且?|以及| [-—–] "
TOWARDS = r"\bto\b|[到至→]|->"
CHANGE_OF = (
    r"\b(?:increase|reduction|drop|growth|gain|rise|fall|decrease|improvement|savings?) of"
    r"(?: about| around)? $"
)
#: The terms of what a diff counts.
OF_THE_CHANGE = frozenset(("test", "fil", "lin", "commit", "测试", "文件"))
#: A key of JSON, or a column, whose numbers name a record and measure nothing.
ID_KEY = r"(?i)(?:^|_)(?:id|year|date|version|timestamp)$|^年"
ID_COLUMN = r"(?i)(?:^|[\s_])(?:id|no\.?|year|date|month|version|zip|port|pid)$|^#$|编号|序号|年份|日期|月份|版本"
UNIT_COLUMN = ("unit", "units", "单位")
#: Scales on which more is a smaller number, words for getting better, and changes that are measured from another time.
INVERSE = (
    r"(?i)priorit|\brank|\bplace\b|\bnice|precision|resolution|frequency|优先级|排名|名次|级别|等级|精度|频率|速度"
)
IMPROVED = r"(?i)improv|boost|\bgain|提升|提高"
ANOTHER_BASE = r"(?i)\byoy\b|\b(?:year|month|quarter|week)|同比|环比|[比较]|原[来先]|之前"
ABSOLUTE = (
    r"\b(?:always|never|guarantee[ds]?|certainly|definitely|undoubtedly|impossible|risk-free|zero risk|no risk"
    r"|in (?:all|every) cases?|without exception|cannot fail|100% (?:safe|sure|certain|reliable|secure))\b"
    r"|绝对(?![值误数])|一定(?![的程比数])|必然|必定|肯定会|保证(?!金)|永远|永不|从不|总是|毫无疑问|万无一失|零风险"
    r"|稳赚"
)
CAUSAL = (
    r"\b(?:prov(?:es|ed|ing) that|which (?:proves|shows that|means that)|this proves|therefore|thanks to|caused(?: by)?"
    r"|(?:is|was|are|were) (?:\w+ly )?(?:due to|driven by|because of)|as a result of|led to|drove|because(?: of)?)\b"
    r"|证明了?|这说明|这表明|由此可见|因此|所以|导致|归功于|得益于|是因为|是由于"
)
