- rule: route-added
  verdict: supported
  explanation: The change registers this route, with this method. A prefix may be mounted in another file.
  examples:
    - text: Add POST /v1/refund
      before: &api {api.py: "app = Flask(__name__)\n\n@app.get('/v1/orders')\ndef orders():\n    return []\n"}
      after: &refund {api.py: "app = Flask(__name__)\n\n@app.get('/v1/orders')\ndef orders():\n    return []\n\n@app.post('/v1/refund')\ndef refund():\n    return {}\n"}
      expect: supported

- rule: route-removed
  verdict: supported
  explanation: The change takes this route's registration away.
  examples:
    - {text: Remove the /v1/orders endpoint, before: *api, after: {api.py: "app = Flask(__name__)\n"}, expect: supported}

- rule: route-absent
  verdict: weighed
  explanation: The route is on no changed line, and nowhere in the tree.
  examples:
    - {text: Add the /v1/credit route, before: *api, after: *refund, expect: contradicted}
    - {text: Add the /v1/refund route, before: *api, after: {api.py: "app = Flask(__name__)\n# soon: /v1/refund\n\n@app.get('/v1/orders')\ndef orders():\n    return []\n"}, expect: doubted}
    - {text: Add a client for POST /v2/charges, before: *api, after: {client.py: "def charge():\n    return post(BASE + 'charges')\n"}, expect: innocent}

- rule: route-method
  verdict: weighed
  explanation: The route is registered for another method.
  examples:
    - {text: Add DELETE /v1/refund, before: *api, after: *refund, expect: contradicted}
    - {text: Add the /v1/refund route, before: *api, after: *refund, expect: supported}

- rule: route-opposite
  verdict: weighed
  explanation: The route is added where it is said to be removed, or the other way.
  examples:
    - {text: Remove POST /v1/refund, before: *api, after: *refund, expect: contradicted}
    - {text: Remove the wait before POST /v1/refund, before: *api, after: *refund, expect: innocent}

- rule: route-unchanged
  verdict: weighed
  explanation: The route is in the tree, but on no changed line.
  examples:
    - {text: Add the GET /v1/orders endpoint, before: *api, after: *refund, expect: contradicted}
    - {text: Add refunds beside GET /v1/orders, before: *api, after: *refund, expect: innocent}
