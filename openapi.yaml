openapi: 3.1.0
info:
  title: minimaxd
  description: POST a board, get the best move. Between releases, replies gain fields and enums gain values; estimates, tie-breaks, the node counts of `auto`, levels and grade thresholds improve.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.1.0
paths:
  /healthz:
    get:
      tags:
      - operations
      summary: Is the process alive?
      operationId: health
      responses:
        '200':
          description: It is
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
  /metrics:
    get:
      tags:
      - operations
      summary: Metrics for Prometheus
      operationId: metrics
      responses:
        '200':
          description: The text exposition format
          content:
            text/plain:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /readyz:
    get:
      tags:
      - operations
      summary: Should it be sent requests?
      description: 503 while it shuts down, or cannot reach Redis.
      operationId: ready
      responses:
        '200':
          description: It should
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
  /v1/decisions/solve:
    post:
      tags:
      - teaching
      summary: Solve a payoff table
      operationId: solve_decision
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PayoffTable'
        required: true
      responses:
        '200':
          description: What each rule of choice picks
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decision'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games:
    get:
      tags:
      - games
      summary: List the games
      operationId: list_games
      responses:
        '200':
          description: The catalogue
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalogue'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}:
    get:
      tags:
      - games
      summary: Describe a game
      operationId: describe_game
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - tic-tac-toe
          - gomoku
          - connect-four
          - kalah
          - mancala
          - chess
          - backgammon
      responses:
        '200':
          description: The game
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameInfo'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/analysis:
    post:
      tags:
      - games
      summary: Score every legal move
      description: It streams as `best-move` does.
      operationId: analysis
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - tic-tac-toe
          - gomoku
          - connect-four
          - kalah
          - mancala
          - chess
          - backgammon
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalysisRequest'
        required: true
      responses:
        '200':
          description: The moves, best first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
            text/event-stream:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/best-move:
    post:
      tags:
      - games
      summary: Find the best move
      description: |-
        With `Accept: text/event-stream`, a `progress` event for each finished depth and then `result`,
        each holding this reply; or `error`, holding a problem.
      operationId: best_move
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - tic-tac-toe
          - gomoku
          - connect-four
          - kalah
          - mancala
          - chess
          - backgammon
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchRequest'
        required: true
      responses:
        '200':
          description: The move
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BestMove'
            text/event-stream:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/position:
    post:
      tags:
      - games
      summary: Check a position and list its legal moves
      description: It searches nothing. The fields of a search are accepted, so that a body for `best-move` serves here too.
      operationId: position
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - tic-tac-toe
          - gomoku
          - connect-four
          - kalah
          - mancala
          - chess
          - backgammon
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Setup'
        required: true
      responses:
        '200':
          description: The position after `moves`
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PositionWithMoves'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/review:
    post:
      tags:
      - games
      summary: Grade each move of a game
      description: '`time_ms` covers the whole game, and defaults to 100 a move. `depth` and `max_nodes` limit each search.'
      operationId: review
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - tic-tac-toe
          - gomoku
          - connect-four
          - kalah
          - mancala
          - chess
          - backgammon
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchRequest'
        required: true
      responses:
        '200':
          description: A grade for each of `moves`
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/trace:
    post:
      tags:
      - teaching
      summary: Trace a textbook search of a position
      description: The side to move is MAX. Each node's children are its legal moves, in order.
      operationId: trace
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - tic-tac-toe
          - gomoku
          - connect-four
          - kalah
          - mancala
          - chess
          - backgammon
      - name: format
        in: query
        description: '`json` (the default), `svg` or `dot`'
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameTraceRequest'
        required: true
      responses:
        '200':
          description: The tree visited
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trace'
            image/svg+xml:
              schema:
                type: string
            text/vnd.graphviz:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions:
    post:
      tags:
      - sessions
      summary: Start or resume a game
      description: If the engine is to move, it moves.
      operationId: create_session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSession'
        required: true
      responses:
        '201':
          description: The new session
          headers:
            Location:
              schema:
                type: string
              description: Its path
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          links:
            analyse_session:
              operationId: analyse_session
              parameters:
                id: $response.body#/id
            delete_session:
              operationId: delete_session
              parameters:
                id: $response.body#/id
            engine_move:
              operationId: engine_move
              parameters:
                id: $response.body#/id
            events:
              operationId: events
              parameters:
                id: $response.body#/id
            hint:
              operationId: hint
              parameters:
                id: $response.body#/id
            play_move:
              operationId: play_move
              parameters:
                id: $response.body#/id
            read_session:
              operationId: read_session
              parameters:
                id: $response.body#/id
            record:
              operationId: record
              parameters:
                id: $response.body#/id
            resign:
              operationId: resign
              parameters:
                id: $response.body#/id
            review_session:
              operationId: review_session
              parameters:
                id: $response.body#/id
            undo:
              operationId: undo
              parameters:
                id: $response.body#/id
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}:
    get:
      tags:
      - sessions
      summary: Read a session
      operationId: read_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      responses:
        '200':
          description: The session
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - sessions
      summary: End a session
      operationId: delete_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      responses:
        '204':
          description: It is gone
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}/analysis:
    post:
      tags:
      - sessions
      summary: Score every legal move of the session's position
      operationId: analyse_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/SessionAnalysisRequest'
              - type: 'null'
      responses:
        '200':
          description: The moves, best first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
            text/event-stream:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}/engine-move:
    post:
      tags:
      - sessions
      summary: Let the engine play one move
      description: 'It plays for whichever side is to move, so with `plays: "none"` this steps engine against engine.'
      operationId: engine_move
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/EngineMoveRequest'
              - type: 'null'
      responses:
        '200':
          description: The session, with `played`
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}/events:
    get:
      tags:
      - sessions
      summary: Follow a session
      description: |-
        Server-sent events: `session` on connecting and after each change, with `version` as its id, and
        `progress`, a `best-move` reply, while the engine thinks. The session's id alone authorises it.
      operationId: events
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      responses:
        '200':
          description: The events, until the session ends
          content:
            text/event-stream:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
  /v1/sessions/{id}/hint:
    post:
      tags:
      - sessions
      summary: Ask for a hint
      description: The `best-move` reply for the session's position, always at level 10. It changes nothing.
      operationId: hint
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Query'
              - type: 'null'
      responses:
        '200':
          description: The move
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BestMove'
            text/event-stream:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}/moves:
    post:
      tags:
      - sessions
      summary: Play a move
      description: The move and the engine's reply or replies are kept together or not at all.
      operationId: play_move
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      responses:
        '200':
          description: The session, with `played`
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}/record:
    get:
      tags:
      - sessions
      summary: Get the game's record
      operationId: record
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      - name: format
        in: query
        description: '`json` (the default), or for chess `pgn`'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The record
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
            application/x-chess-pgn:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}/resign:
    post:
      tags:
      - sessions
      summary: Give up
      operationId: resign
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/ResignRequest'
              - type: 'null'
      responses:
        '200':
          description: The session
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}/review:
    post:
      tags:
      - sessions
      summary: Grade each move so far
      operationId: review_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Query'
              - type: 'null'
      responses:
        '200':
          description: A grade for each entry of `history`
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sessions/{id}/undo:
    post:
      tags:
      - sessions
      summary: Take a move back
      description: It takes back a resignation, or else the caller's last move and all that followed. The dice are not rolled anew.
      operationId: undo
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Expected'
              - type: 'null'
      responses:
        '200':
          description: The session
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/trees/solve:
    post:
      tags:
      - teaching
      summary: Solve your own tree
      operationId: solve_tree
      parameters:
      - name: format
        in: query
        description: '`json` (the default), `svg` or `dot`'
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TreeRequest'
        required: true
      responses:
        '200':
          description: The tree, searched
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trace'
            image/svg+xml:
              schema:
                type: string
            text/vnd.graphviz:
              schema:
                type: string
        4XX:
          description: The request is at fault; 429 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        5XX:
          description: The server is; 503 has `Retry-After`
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    Algorithm:
      type: string
      description: A way to search.
      enum:
      - auto
      - minimax
      - negamax
      - first_win
      - alpha_beta
      - expectiminimax
    Analysis:
      type: object
      description: The legal moves with their values.
      required:
      - moves
      - nodes
      - depth
      - stopped_by
      - elapsed_ms
      - position
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ScoredMove'
          description: Best first, all scored for `position.to_move`.
        nodes:
          type: integer
          format: int64
          description: The positions visited for this request, the root included.
          minimum: 0
        depth:
          type: integer
          format: int32
          description: The plies of lookahead behind the scores.
          minimum: 0
        stopped_by:
          $ref: '#/components/schemas/StoppedBy'
          description: Why the search ended.
        elapsed_ms:
          type: number
          format: double
          description: The time since the request arrived.
        position:
          $ref: '#/components/schemas/Position'
          description: The position searched, after `moves`.
    AnalysisRequest:
      allOf:
      - $ref: '#/components/schemas/SearchRequest'
      - $ref: '#/components/schemas/Top'
      description: A position, how to search it, and how many moves to list.
    BestMove:
      type: object
      description: The move to play.
      required:
      - best_move
      - move_detail
      - score
      - nodes
      - depth
      - exact
      - outcome
      - pv
      - stopped_by
      - elapsed_ms
      - position
      - next
      properties:
        best_move:
          description: In canonical form; `null` if the game is over.
        move_detail:
          description: What a client needs to show it.
        score:
          type:
          - number
          - 'null'
          format: double
          description: The value of `best_move` for `position.to_move`, in the game's score unit.
        nodes:
          type: integer
          format: int64
          description: The positions visited for this request, the root included.
          minimum: 0
        depth:
          type: integer
          format: int32
          description: The plies of lookahead behind `score`.
          minimum: 0
        exact:
          type: boolean
          description: Whether `score` is the game-theoretic value, distance included.
        outcome:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
            description: '`null` unless the result is proven.'
          - type: 'null'
        pv:
          type: array
          items: {}
          description: '`best_move`, and the best play after it as far as it is known.'
        probabilities:
          oneOf:
          - $ref: '#/components/schemas/Probabilities'
            description: In backgammon, the chances behind `score`.
          - type: 'null'
        stopped_by:
          $ref: '#/components/schemas/StoppedBy'
          description: Why the search ended.
        elapsed_ms:
          type: number
          format: double
          description: The time since the request arrived.
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Below level 10, the seed that repeats this choice.
          minimum: 0
        position:
          $ref: '#/components/schemas/Position'
          description: The position searched, after `moves`.
        next:
          oneOf:
          - $ref: '#/components/schemas/Position'
            description: The position after `best_move`.
          - type: 'null'
    Bound:
      type: string
      description: How a node's `value` relates to its minimax value. After a cut the search knows only a bound.
      enum:
      - exact
      - lower
      - upper
    Catalogue:
      type: object
      description: The games on offer.
      required:
      - games
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/GameInfo'
    Decision:
      type: object
      description: What each rule of choice picks.
      required:
      - maximin
      - minimax_regret
      - saddle_points
      - mixed
      properties:
        maximin:
          $ref: '#/components/schemas/Maximin'
        minimax_regret:
          $ref: '#/components/schemas/MinimaxRegret'
        saddle_points:
          type: array
          items:
            $ref: '#/components/schemas/SaddlePoint'
        mixed:
          $ref: '#/components/schemas/Mixed'
    EngineMoveRequest:
      allOf:
      - $ref: '#/components/schemas/Query'
      - $ref: '#/components/schemas/Expected'
      description: Settings for this one move, in place of the session's.
    EngineSettings:
      allOf:
      - $ref: '#/components/schemas/Query'
      - type: object
        properties:
          plays:
            type: string
            description: The side that it plays, or `none`. By default the side not to move; in backgammon, `black`.
      description: The engine's part in a session. Its limits apply to each move that it makes.
    Expected:
      type: object
      description: A guard against changing a session that has moved on.
      properties:
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: The session's version as last seen. If it has changed since, the reply is 409.
          minimum: 0
    GameInfo:
      type: object
      description: A game on offer.
      required:
      - name
      - aliases
      - title
      - sides
      - rules
      - score_unit
      - dice
      - algorithms
      - example
      properties:
        name:
          type: string
          description: Its name in routes.
        aliases:
          type: array
          items:
            type: string
          description: Other names for it.
        title:
          type: string
        sides:
          type: array
          items:
            type: string
          description: The side that usually begins, then the other.
        rules:
          type: object
          description: Its options, with their defaults.
        score_unit:
          $ref: '#/components/schemas/ScoreUnit'
        dice:
          type: boolean
          description: Whether a move needs a roll.
        algorithms:
          type: array
          items:
            $ref: '#/components/schemas/Algorithm'
        example:
          type: object
          description: A body for `best-move` that works.
    GameTraceRequest:
      allOf:
      - $ref: '#/components/schemas/Setup'
      - $ref: '#/components/schemas/TraceRequest'
      - type: object
        properties:
          time_ms:
            type:
            - integer
            - 'null'
            format: int64
            description: The most time to take; by default the server's cap. A trace that is not finished by then is refused.
            minimum: 1
      description: A position, and the textbook search to trace from it.
      examples:
      - board:
        - XO.
        - XO.
        - '...'
        to_move: X
        depth: 2
    Grade:
      type: string
      description: How a move compares with the best.
      enum:
      - best
      - good
      - inaccuracy
      - mistake
      - blunder
    GradedMove:
      type: object
      description: A move beside the best one. Both scores are for `side`.
      required:
      - side
      - move
      - score
      - best_move
      - best_score
      - depth
      - exact
      - grade
      properties:
        side:
          type: string
        move: {}
        score:
          $ref: '#/components/schemas/Score'
        best_move: {}
        best_score:
          $ref: '#/components/schemas/Score'
        depth:
          type: integer
          format: int32
          description: The lesser of the two searches' depths.
          minimum: 0
        exact:
          type: boolean
          description: Whether both scores are game-theoretic values.
        grade:
          $ref: '#/components/schemas/Grade'
    Health:
      type: object
      description: All is well.
      required:
      - status
      - version
      properties:
        status:
          type: string
          description: Always `ok`.
        version:
          type: string
          description: The release.
    HistoryEntry:
      type: object
      description: A move of the game.
      required:
      - side
      - move
      properties:
        side:
          type: string
        move: {}
        dice:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: The roll that it was played with.
        score:
          oneOf:
          - $ref: '#/components/schemas/Score'
            description: For an engine move, its value for `side`.
          - type: 'null'
        nodes:
          type:
          - integer
          - 'null'
          format: int64
          description: For an engine move, the positions visited.
          minimum: 0
    Maximin:
      type: object
      description: 'The options whose worst case is best: maximin for gains, minimax for losses.'
      required:
      - options
      - value
      properties:
        options:
          type: array
          items: {}
          description: Every option that ties, by name or else by index.
        value:
          $ref: '#/components/schemas/Score'
          description: That worst case.
    MinimaxRegret:
      type: object
      description: The options whose worst regret is least.
      required:
      - options
      - value
      - regrets
      properties:
        options:
          type: array
          items: {}
          description: Every option that ties, by name or else by index.
        value:
          $ref: '#/components/schemas/Score'
          description: That worst regret.
        regrets:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Score'
          description: For each option and state, how much better the best option for that state does.
    Mixed:
      type: object
      description: The solution of the zero-sum game.
      required:
      - value
      - error_bound
      - row
      - column
      properties:
        value:
          $ref: '#/components/schemas/Score'
          description: What each side's strategy guarantees.
        error_bound:
          $ref: '#/components/schemas/Score'
          description: |-
            How far either strategy may fall short of that. It is mere rounding, unless the payoffs that
            decide the game differ in size by a factor of millions.
        row:
          type: array
          items:
            type: number
            format: double
          description: The probability of each option.
        column:
          type: array
          items:
            type: number
            format: double
          description: The probability of each state.
    MoveRequest:
      allOf:
      - $ref: '#/components/schemas/Expected'
      - type: object
        required:
        - move
        properties:
          move:
            description: In any of the game's forms.
      description: A move to play.
    NewSession:
      allOf:
      - $ref: '#/components/schemas/Setup'
      - type: object
        required:
        - game
        properties:
          game:
            type: string
            description: The game's name in the catalogue.
            example: tic-tac-toe
          dice_seed:
            type:
            - integer
            - 'null'
            format: int64
            description: Makes the dice repeatable.
            minimum: 0
          engine:
            oneOf:
            - $ref: '#/components/schemas/EngineSettings'
            - type: 'null'
          format:
            type:
            - integer
            - 'null'
            format: int32
            description: In a record, its version. A record's `time_ms` is clamped to the server's cap.
            minimum: 0
          history:
            type: array
            items:
              $ref: '#/components/schemas/HistoryEntry'
            description: In a record, in place of `moves`.
          resigned:
            type:
            - string
            - 'null'
            description: In a record, the side that gave up.
      description: A new game, or a record to resume.
    NodeKind:
      type: string
      description: Who chooses at a node.
      enum:
      - max
      - min
      - chance
    Outcome:
      type: object
      description: A result that is proven.
      required:
      - winner
      - plies
      properties:
        winner:
          type:
          - string
          - 'null'
          description: '`null` for a draw.'
        plies:
          type:
          - integer
          - 'null'
          format: int32
          description: The plies to the win where `exact`, and otherwise the most that it can take. `null` where unknown or meaningless.
          minimum: 0
    PayoffTable:
      type: object
      description: What each option pays in each state.
      required:
      - payoffs
      properties:
        payoffs:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
          description: A row for each option, with a number for each state.
          maxItems: 100
          minItems: 1
        kind:
          type:
          - string
          - 'null'
          description: '`gain` (the default) if more is better, `loss` if less is.'
          pattern: ^(gain|loss)$
        options:
          type:
          - array
          - 'null'
          items:
            type: string
          description: A name for each row. The reply uses them in place of indices.
        states:
          type:
          - array
          - 'null'
          items:
            type: string
          description: A name for each column.
      examples:
      - payoffs:
        - - 3
          - -2
        - - -1
          - 0
        options:
        - risky
        - safe
    Played:
      allOf:
      - $ref: '#/components/schemas/HistoryEntry'
      - type: object
        required:
        - move_detail
        - position
        properties:
          move_detail:
            description: What a client needs to animate it.
          depth:
            type:
            - integer
            - 'null'
            format: int32
            description: For an engine move, the plies of lookahead.
            minimum: 0
          position:
            $ref: '#/components/schemas/Position'
            description: The position after it.
      description: A move just played.
    Position:
      type: object
      description: A position in canonical form. It can be posted back as it is.
      required:
      - board
      - to_move
      - rules
      - status
      properties:
        board:
          description: The board, in the game's canonical form.
        to_move:
          type:
          - string
          - 'null'
          description: The side to move; `null` once the game is over.
        rules:
          type: object
          description: The game's options, defaults included.
        dice:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: The roll to play, in a game with dice.
        status:
          $ref: '#/components/schemas/Status'
          description: How the game stands.
        position_id:
          type:
          - string
          - 'null'
          description: In backgammon, the GNU Position ID.
        warnings:
          type: array
          items:
            type: string
          description: What the request's board said that was not taken into account.
    PositionWithMoves:
      allOf:
      - $ref: '#/components/schemas/Position'
      - type: object
        required:
        - legal_moves
        - legal_move_details
        properties:
          legal_moves:
            type:
            - array
            - 'null'
            items: {}
            description: '`null` while the dice have yet to be rolled.'
          legal_move_details:
            type:
            - array
            - 'null'
            items: {}
            description: What a client needs to offer and animate each of `legal_moves`, in the same order.
      description: A position with its legal moves.
    Probabilities:
      type: object
      description: The mover's chances in backgammon. A win includes gammons, and a gammon includes backgammons.
      required:
      - win
      - win_gammon
      - win_backgammon
      - lose_gammon
      - lose_backgammon
      properties:
        win:
          type: number
          format: double
          description: Of winning.
        win_gammon:
          type: number
          format: double
          description: Of winning two points or more.
        win_backgammon:
          type: number
          format: double
          description: Of winning three points.
        lose_gammon:
          type: number
          format: double
          description: Of losing two points or more.
        lose_backgammon:
          type: number
          format: double
          description: Of losing three points.
    Problem:
      type: object
      description: An error.
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        type:
          type: string
          description: 'Always `about:blank`: `code` tells errors apart.'
        title:
          type: string
          description: The status, in words.
        status:
          type: integer
          format: int32
          minimum: 0
        code:
          $ref: '#/components/schemas/ProblemCode'
        detail:
          type: string
          description: The cause, and the mend.
        field:
          type:
          - string
          - 'null'
          description: The path to the value at fault, such as `moves[3]` or `rules.rows`.
        reason:
          type:
          - string
          - 'null'
          description: With `impossible_board`, a stable name for why, such as `two_winners`.
    ProblemCode:
      type: string
      description: A stable name for the kind of error.
      enum:
      - invalid_json
      - unauthorized
      - not_found
      - unknown_game
      - unknown_session
      - method_not_allowed
      - request_timeout
      - stale_version
      - game_over
      - engine_to_move
      - nothing_to_undo
      - body_too_large
      - unknown_field
      - missing_field
      - invalid_value
      - invalid_board
      - impossible_board
      - ambiguous_board
      - illegal_move
      - too_large
      - rate_limited
      - internal
      - overloaded
      - too_many_sessions
      - too_many_streams
      - store_unavailable
      - shutting_down
    Query:
      type: object
      description: The limits and manner of a search. The first limit reached stops it, and any limits give a legal move.
      properties:
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            The whole budget in milliseconds, counted from arrival. Default 1000; where only `depth` or
            `max_nodes` is given, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead.
          maximum: 128
          minimum: 1
        max_nodes:
          type:
          - integer
          - 'null'
          format: int64
          description: The most positions to visit.
          minimum: 1
        algorithm:
          oneOf:
          - $ref: '#/components/schemas/Algorithm'
            description: Default `auto`.
          - type: 'null'
        book:
          type:
          - boolean
          - 'null'
          description: |-
            `false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm
            and a level below 10.
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: Strength, from 1 (a child can win) to 10 (full, the default).
          maximum: 10
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Makes the choices of a level below 10 repeatable.
          minimum: 0
    Reason:
      type: string
      description: Why a game ended.
      enum:
      - line
      - board_full
      - pits_empty
      - checkmate
      - stalemate
      - repetition
      - fifty_moves
      - insufficient_material
      - borne_off
      - gammon
      - backgammon
      - resignation
    Record:
      type: object
      description: A whole game. Posting it to `/v1/sessions` resumes it.
      required:
      - format
      - game
      - rules
      - board
      - history
      - engine
      properties:
        format:
          type: integer
          format: int32
          description: The version of this form.
          minimum: 0
        game:
          type: string
        rules:
          type: object
        board:
          description: The board before `history`.
        to_move:
          type:
          - string
          - 'null'
          description: The side to move on `board`.
        history:
          type: array
          items:
            $ref: '#/components/schemas/HistoryEntry'
        dice:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: The roll that is waiting to be played.
        resigned:
          type:
          - string
          - 'null'
          description: The side that gave up.
        engine:
          $ref: '#/components/schemas/EngineSettings'
    ResignRequest:
      allOf:
      - $ref: '#/components/schemas/Expected'
      - type: object
        properties:
          side:
            description: By default the side that the engine does not play; with no engine, the side to move.
      description: Who gives up.
    Review:
      type: object
      description: A game's moves, graded.
      required:
      - moves
      - nodes
      - elapsed_ms
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/GradedMove'
        nodes:
          type: integer
          format: int64
          description: The positions visited for the whole game.
          minimum: 0
        elapsed_ms:
          type: number
          format: double
    SaddlePoint:
      type: object
      description: A cell that neither player would leave alone.
      required:
      - row
      - column
      - option
      - state
      - value
      properties:
        row:
          type: integer
          minimum: 0
        column:
          type: integer
          minimum: 0
        option:
          description: The row, by name or else by index.
        state:
          description: The column, likewise.
        value:
          $ref: '#/components/schemas/Score'
    Score:
      type: number
      format: double
      description: A score. It is written without a fraction where it has none.
    ScoreUnit:
      type: string
      description: What a game's scores count.
      enum:
      - win_distance
      - centipawns
      - seeds
      - points
    ScoredMove:
      type: object
      description: A move and its value for the side that plays it.
      required:
      - move
      - move_detail
      - score
      - exact
      - outcome
      - pv
      properties:
        move:
          description: The move, in canonical form.
        move_detail:
          description: What a client needs to show it.
        score:
          type: number
          format: double
          description: A value, never a bound, in the game's score unit.
        exact:
          type: boolean
          description: Whether `score` is the game-theoretic value, distance included.
        outcome:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
            description: '`null` unless the result is proven.'
          - type: 'null'
        pv:
          type: array
          items: {}
          description: The move, and the best play after it as far as it is known.
        probabilities:
          oneOf:
          - $ref: '#/components/schemas/Probabilities'
            description: In backgammon, the chances behind `score`.
          - type: 'null'
    SearchRequest:
      allOf:
      - $ref: '#/components/schemas/Setup'
      - $ref: '#/components/schemas/Query'
      description: A position, and how to search it.
      examples:
      - board:
        - XX.
        - OO.
        - '...'
        to_move: X
    Session:
      type: object
      description: A game in progress.
      required:
      - id
      - game
      - engine
      - version
      - position
      - legal_moves
      - legal_move_details
      - history
      - expires_at
      properties:
        id:
          type: string
          description: Whoever knows it controls the session.
        game:
          type: string
        engine:
          $ref: '#/components/schemas/EngineSettings'
        version:
          type: integer
          format: int64
          description: Rises with each change.
          minimum: 0
        position:
          $ref: '#/components/schemas/Position'
        legal_moves:
          type: array
          items: {}
        legal_move_details:
          type: array
          items: {}
          description: What a client needs to offer and animate each of `legal_moves`, in the same order.
        history:
          type: array
          items:
            $ref: '#/components/schemas/HistoryEntry'
        expires_at:
          type: string
          format: date-time
          description: When it will be forgotten, unless it changes first.
        played:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Played'
          description: In the reply to a change, the moves that it made.
    SessionAnalysisRequest:
      allOf:
      - $ref: '#/components/schemas/Query'
      - $ref: '#/components/schemas/Top'
      description: How to search, and how many moves to list.
    Setup:
      type: object
      description: An unchecked description of a position. Every field may be left out.
      properties:
        board:
          description: 'The board, in any of the game''s forms. Left out: the start position.'
        to_move:
          description: The side to move on `board`. May be left out where the board settles it.
        rules:
          type:
          - object
          - 'null'
          description: The game's options.
        moves:
          type: array
          items: {}
          description: Moves to play from `board` first.
          maxItems: 4096
        sequence:
          type:
          - string
          - 'null'
          description: 'Connect Four only, in place of `moves`: the columns played, as digits from 1.'
        pgn:
          type:
          - string
          - 'null'
          description: 'Chess only, in place of `board` and `moves`: a game in PGN.'
        dice:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: 'Backgammon only: the roll to play, after `moves`.'
          maxItems: 2
          minItems: 2
    State:
      type: string
      description: Whether a game goes on.
      enum:
      - in_progress
      - won
      - drawn
    Status:
      type: object
      description: How a game stands.
      required:
      - state
      properties:
        state:
          $ref: '#/components/schemas/State'
          description: Whether it goes on.
        winner:
          type:
          - string
          - 'null'
          description: The side that won.
        reason:
          oneOf:
          - $ref: '#/components/schemas/Reason'
            description: Why it ended.
          - type: 'null'
        line:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: The cells of the winning line, counted row by row from 0 at the top left.
    StoppedBy:
      type: string
      description: Why a search ended.
      enum:
      - solved
      - book
      - depth
      - nodes
      - time
      - game_over
    Top:
      type: object
      description: How many moves to list.
      properties:
        top:
          type:
          - integer
          - 'null'
          description: Keep only this many of the best moves.
          minimum: 1
    Trace:
      type: object
      description: A traced search.
      required:
      - value
      - best_move
      - path
      - nodes
      - leaves
      - algorithm
      - tree
      properties:
        value:
          $ref: '#/components/schemas/Score'
          description: For MAX, who in a game is the side to move.
        best_move:
          type:
          - integer
          - 'null'
          description: The index of the root's best child; `null` where the root is a leaf or a chance node.
          minimum: 0
        path:
          type: array
          items:
            type: integer
            minimum: 0
          description: The best line, as the index of a child at each level. It ends at a chance node.
        nodes:
          type: integer
          format: int64
          description: The nodes entered.
          minimum: 0
        leaves:
          type: integer
          format: int64
          description: Those of them that were valued without looking further.
          minimum: 0
        algorithm:
          $ref: '#/components/schemas/Algorithm'
        tree:
          $ref: '#/components/schemas/TraceNode'
    TraceNode:
      type: object
      description: A node of a traced search. A pruned one has no order, window, value or bound.
      required:
      - name
      - kind
      - order
      - alpha
      - beta
      - value
      - bound
      - pruned
      - children
      properties:
        name:
          type:
          - string
          - 'null'
          description: The caller's name for it, or the move that leads to it.
        kind:
          $ref: '#/components/schemas/NodeKind'
        order:
          type:
          - integer
          - 'null'
          format: int32
          description: When the search entered it, from 0 at the root.
          minimum: 0
        alpha:
          oneOf:
          - $ref: '#/components/schemas/Score'
            description: What MAX was sure of on entering it; `null` for −∞.
          - type: 'null'
        beta:
          oneOf:
          - $ref: '#/components/schemas/Score'
            description: What MIN was sure of on entering it; `null` for +∞.
          - type: 'null'
        value:
          oneOf:
          - $ref: '#/components/schemas/Score'
            description: For MAX.
          - type: 'null'
        bound:
          oneOf:
          - $ref: '#/components/schemas/Bound'
          - type: 'null'
        pruned:
          type: boolean
          description: Whether the search never entered it.
        probability:
          type:
          - number
          - 'null'
          format: double
          description: Below a chance node, how likely it is.
        move:
          description: In a game, the move that leads to it.
        sketch:
          type:
          - array
          - 'null'
          items:
            type: string
          description: In a game with a small board, its rows as text.
        children:
          type: array
          items:
            $ref: '#/components/schemas/TraceNode'
    TraceRequest:
      type: object
      description: The textbook search to trace.
      properties:
        algorithm:
          oneOf:
          - $ref: '#/components/schemas/Algorithm'
            description: Any but `auto`. By default `alpha_beta`, or `expectiminimax` where there is chance.
          - type: 'null'
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: How far to look; by default, to the end.
          maximum: 128
          minimum: 1
        prune_on_equal:
          type:
          - boolean
          - 'null'
          description: Whether alpha-beta cuts when α ≥ β (the default), or only when α > β.
    TreeRequest:
      allOf:
      - $ref: '#/components/schemas/TraceRequest'
      - type: object
        required:
        - tree
        properties:
          tree:
            description: |-
              A node: a number, an array of nodes, or `{name?, value?, kind?, probability?, children?}`.
              Values are for MAX; an inner node's is its estimate at the depth limit.
          root:
            type:
            - string
            - 'null'
            description: 'Who chooses first: `max` (the default) or `min`.'
            pattern: ^(max|min)$
      description: A tree, and the textbook search to run on it.
      examples:
      - tree:
        - - 3
          - 12
          - 8
        - - 2
          - 4
          - 6
        - - 14
          - 5
          - 2
  securitySchemes:
    api_key:
      type: http
      scheme: bearer
security:
- {}
- api_key: []
tags:
- name: games
  description: Ask about a position; nothing is kept
- name: sessions
  description: Play whole games
- name: teaching
  description: See how a search reasons
- name: operations
  description: Run the service
