openapi: 3.1.0
info:
  title: minimaxd
  description: POST a board, get the best move. Between releases, replies gain fields and enums gain values; estimates, tie-breaks, the node counts of `auto`, levels and grade thresholds improve.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.3.0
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
      description: 503 while it shuts down, cannot reach Redis, or finds a Redis Cluster.
      operationId: ready
      parameters:
      - name: exclude
        in: query
        description: '`store` leaves Redis out, for a balancer that should keep the other routes up'
        required: false
        schema:
          type: string
        example: store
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
      parameters:
      - name: format
        in: query
        description: '`json` by default. `svg` gives the reply of `solve/{format}`, which a generated client must call instead'
        required: false
        schema:
          type: string
        example: json
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PayoffTable'
            example:
              payoffs:
              - - 3
                - -2
              - - -1
                - 0
              options:
              - risky
              - safe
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
  /v1/decisions/solve/{format}:
    post:
      tags:
      - teaching
      summary: Draw a payoff table with each rule's choice
      operationId: draw_decision
      parameters:
      - name: format
        in: path
        description: '`svg`'
        required: true
        schema:
          type: string
        example: svg
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PayoffTable'
            example:
              payoffs:
              - - 3
                - -2
              - - -1
                - 0
              options:
              - risky
              - safe
        required: true
      responses:
        '200':
          description: The picture
          content:
            text/plain:
              schema:
                type: string
            image/svg+xml:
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
      parameters:
      - name: game
        description: A name from `/v1/games`
        schema:
          anyOf:
          - type: string
            enum:
            - tic-tac-toe
            - gomoku
            - connect-four
            - kalah
            - mancala
            - chess
            - backgammon
            - go
          - type: string
        example: tic-tac-toe
        in: path
        required: true
  /v1/games/{game}/analysis:
    post:
      tags:
      - games
      summary: Score every legal move
      description: It streams as `best-move` does.
      operationId: analysis
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalysisRequest'
            example:
              board:
              - XX.
              - OO.
              - '...'
              to_move: X
              top: 3
        required: false
      responses:
        '200':
          description: The moves, best first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Analysis'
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
      parameters:
      - name: game
        description: A name from `/v1/games`
        schema:
          anyOf:
          - type: string
            enum:
            - tic-tac-toe
            - gomoku
            - connect-four
            - kalah
            - mancala
            - chess
            - backgammon
            - go
          - type: string
        example: tic-tac-toe
        in: path
        required: true
  /v1/games/{game}/best-move:
    post:
      tags:
      - games
      summary: Find the best move
      description: |-
        With `Accept: text/event-stream`, a `progress` event for each finished depth and then `result`,
        each holding this reply; or `error`, holding a problem.
      operationId: best_move
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchRequest'
            example:
              board:
              - XX.
              - OO.
              - '...'
              to_move: X
              moves:
              - 6
        required: false
      responses:
        '200':
          description: The move
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BestMove'
            text/event-stream:
              schema:
                $ref: '#/components/schemas/BestMove'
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
      parameters:
      - name: game
        description: A name from `/v1/games`
        schema:
          anyOf:
          - type: string
            enum:
            - tic-tac-toe
            - gomoku
            - connect-four
            - kalah
            - mancala
            - chess
            - backgammon
            - go
          - type: string
        example: tic-tac-toe
        in: path
        required: true
  /v1/games/{game}/position:
    post:
      tags:
      - games
      summary: Check a position and list its legal moves
      description: It searches nothing. The fields of a search are accepted, so that a body for `best-move` serves here too.
      operationId: position
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchRequest'
            example:
              board:
              - XX.
              - OO.
              - '...'
              to_move: X
              moves:
              - 6
        required: false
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
      parameters:
      - name: game
        description: A name from `/v1/games`
        schema:
          anyOf:
          - type: string
            enum:
            - tic-tac-toe
            - gomoku
            - connect-four
            - kalah
            - mancala
            - chess
            - backgammon
            - go
          - type: string
        example: tic-tac-toe
        in: path
        required: true
  /v1/games/{game}/review:
    post:
      tags:
      - games
      summary: Grade each move of a game
      description: '`time_ms` covers the whole game, and defaults to 100 a move. `depth` and `max_nodes` limit each search.'
      operationId: review
      parameters:
      - name: game
        description: A name from `/v1/games`
        schema:
          anyOf:
          - type: string
            enum:
            - tic-tac-toe
            - gomoku
            - connect-four
            - kalah
            - mancala
            - chess
            - backgammon
            - go
          - type: string
        example: chess
        in: path
        required: true
      - name: format
        in: query
        description: '`json` by default. Another gives the reply of `review/{format}`, which a generated client must call instead'
        required: false
        schema:
          type: string
        example: json
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            example:
              moves:
              - f3
              - e5
              - g4
        required: false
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
  /v1/games/{game}/review/{format}:
    post:
      tags:
      - games
      summary: Annotate a game in its own notation
      operationId: review_as_text
      parameters:
      - name: game
        description: A name from `/v1/games`
        schema:
          anyOf:
          - type: string
            enum:
            - tic-tac-toe
            - gomoku
            - connect-four
            - kalah
            - mancala
            - chess
            - backgammon
            - go
          - type: string
        example: chess
        in: path
        required: true
      - name: format
        in: path
        required: true
        schema:
          type: string
        description: pgn for chess, or sgf for go
        example: pgn
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            example:
              moves:
              - f3
              - e5
              - g4
        required: false
      responses:
        '200':
          description: The game, with the review as its notes
          content:
            text/plain:
              schema:
                type: string
            application/x-chess-pgn:
              schema:
                type: string
            application/x-go-sgf:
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
  /v1/games/{game}/trace:
    post:
      tags:
      - teaching
      summary: Trace a textbook search of a position
      description: The side to move is MAX. Each node's children are its legal moves, in order.
      operationId: trace
      parameters:
      - name: game
        description: A name from `/v1/games`
        schema:
          anyOf:
          - type: string
            enum:
            - tic-tac-toe
            - gomoku
            - connect-four
            - kalah
            - mancala
            - chess
            - backgammon
            - go
          - type: string
        example: tic-tac-toe
        in: path
        required: true
      - name: format
        in: query
        description: '`json` by default. `svg` and `dot` give the reply of `trace/{format}`, which a generated client must call instead'
        required: false
        schema:
          type: string
        example: json
      - name: worksheet
        in: query
        description: Draw the leaves alone, with blanks to fill in
        required: false
        schema:
          type: boolean
        example: false
      - name: classroom
        in: query
        description: As in the body
        required: false
        schema:
          type: boolean
        example: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameTraceRequest'
            example:
              board:
              - XO.
              - XO.
              - '...'
              to_move: X
              depth: 2
        required: false
      responses:
        '200':
          description: The tree visited
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trace'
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
  /v1/games/{game}/trace/{format}:
    post:
      tags:
      - teaching
      summary: Draw a textbook search of a position
      operationId: draw_trace
      parameters:
      - name: game
        description: A name from `/v1/games`
        schema:
          anyOf:
          - type: string
            enum:
            - tic-tac-toe
            - gomoku
            - connect-four
            - kalah
            - mancala
            - chess
            - backgammon
            - go
          - type: string
        example: tic-tac-toe
        in: path
        required: true
      - name: format
        in: path
        description: '`svg`, or `dot` for Graphviz'
        required: true
        schema:
          type: string
        example: svg
      - name: worksheet
        in: query
        description: Draw the leaves alone, with blanks to fill in
        required: false
        schema:
          type: boolean
        example: false
      - name: classroom
        in: query
        description: As in the body
        required: false
        schema:
          type: boolean
        example: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameTraceRequest'
            example:
              board:
              - XO.
              - XO.
              - '...'
              to_move: X
              depth: 2
        required: false
      responses:
        '200':
          description: The picture
          content:
            text/plain:
              schema:
                type: string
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
            example:
              game: chess
              moves:
              - e4
              - e5
              engine:
                level: 5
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
            read_session:
              operationId: read_session
              parameters:
                id: $response.body#/id
            delete_session:
              operationId: delete_session
              parameters:
                id: $response.body#/id
            change_session:
              operationId: change_session
              parameters:
                id: $response.body#/id
            analyse_session:
              operationId: analyse_session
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
            record:
              operationId: record
              parameters:
                id: $response.body#/id
            record_as_text:
              operationId: record_as_text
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
            review_session_as_text:
              operationId: review_session_as_text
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
    delete:
      tags:
      - sessions
      summary: End a session
      operationId: delete_session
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
    patch:
      tags:
      - sessions
      summary: Change the engine's level, limits or side
      description: It plays no move. If it is then the engine's turn, post to `engine-move`.
      operationId: change_session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionChange'
            example:
              engine:
                level: 3
        required: false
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
  /v1/sessions/{id}/analysis:
    post:
      tags:
      - sessions
      summary: Score every legal move of the session's position
      operationId: analyse_session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionAnalysisRequest'
            example:
              time_ms: 200
              top: 3
        required: false
      responses:
        '200':
          description: The moves, best first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Analysis'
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
  /v1/sessions/{id}/engine-move:
    post:
      tags:
      - sessions
      summary: Let the engine play one move
      description: 'It plays for whichever side is to move, so with `plays: "none"` this steps engine against engine.'
      operationId: engine_move
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EngineMoveRequest'
            example:
              level: 3
        required: false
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
  /v1/sessions/{id}/events:
    get:
      tags:
      - sessions
      summary: Follow a session
      description: |-
        Server-sent events: `session` on connecting and after each change, with `version` as its id, and
        `progress`, a `best-move` reply, while the engine thinks. The session's id alone authorises it.
      operationId: events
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
  /v1/sessions/{id}/hint:
    post:
      tags:
      - sessions
      summary: Ask for a hint
      description: The `best-move` reply for the session's position, always at level 10. It changes nothing.
      operationId: hint
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Search'
            example:
              time_ms: 200
        required: false
      responses:
        '200':
          description: The move
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BestMove'
            text/event-stream:
              schema:
                $ref: '#/components/schemas/BestMove'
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
  /v1/sessions/{id}/moves:
    post:
      tags:
      - sessions
      summary: Play a move
      description: |-
        The move and the engine's reply or replies are kept together or not at all. With seats, each is kept as it is
        made, and the reply waits until a person is to move, or until the server's cap.
      operationId: play_move
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            example:
              move: Nf3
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
  /v1/sessions/{id}/record:
    get:
      tags:
      - sessions
      summary: Get the game's record
      operationId: record
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
      - name: format
        in: query
        description: '`json` by default. Another gives the reply of `record/{format}`, which a generated client must call instead'
        required: false
        schema:
          type: string
        example: json
      responses:
        '200':
          description: The record
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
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
  /v1/sessions/{id}/record/{format}:
    get:
      tags:
      - sessions
      summary: Get the game in its own notation
      operationId: record_as_text
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
      - name: format
        in: path
        required: true
        schema:
          type: string
        description: pgn for chess, or sgf for go
        example: pgn
      responses:
        '200':
          description: The game
          content:
            text/plain:
              schema:
                type: string
            application/x-chess-pgn:
              schema:
                type: string
            application/x-go-sgf:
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
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResignRequest'
            example: {}
        required: false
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
  /v1/sessions/{id}/review:
    post:
      tags:
      - sessions
      summary: Grade each move so far
      operationId: review_session
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
      - name: format
        in: query
        description: '`json` by default. Another gives the reply of `review/{format}`, which a generated client must call instead'
        required: false
        schema:
          type: string
        example: json
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Query'
            example:
              time_ms: 200
        required: false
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
  /v1/sessions/{id}/review/{format}:
    post:
      tags:
      - sessions
      summary: Annotate the game so far in its own notation
      operationId: review_session_as_text
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
      - name: format
        in: path
        required: true
        schema:
          type: string
        description: pgn for chess, or sgf for go
        example: pgn
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Query'
            example:
              time_ms: 200
        required: false
      responses:
        '200':
          description: The game, with the review as its notes
          content:
            text/plain:
              schema:
                type: string
            application/x-chess-pgn:
              schema:
                type: string
            application/x-go-sgf:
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
  /v1/sessions/{id}/undo:
    post:
      tags:
      - sessions
      summary: Take a move back
      description: It takes back a resignation, or else the caller's last move and all that followed. The dice are not rolled anew.
      operationId: undo
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Expected'
            example: {}
        required: false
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
      parameters:
      - name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        in: path
        required: true
  /v1/trees/generate:
    post:
      tags:
      - teaching
      summary: Make up a tree to solve by hand
      operationId: generate_tree
      parameters:
      - name: format
        in: query
        description: '`json` by default. `svg` and `dot` give the reply of `generate/{format}`, which a generated client must call instead'
        required: false
        schema:
          type: string
        example: json
      - name: worksheet
        in: query
        description: Draw the leaves alone, with blanks to fill in
        required: false
        schema:
          type: boolean
        example: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExerciseRequest'
            example:
              branching: 3
              depth: 3
              seed: 7
              min_cuts: 4
        required: true
      responses:
        '200':
          description: The tree
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Exercise'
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
  /v1/trees/generate/{format}:
    post:
      tags:
      - teaching
      summary: Draw the solution of a made-up tree, or its worksheet
      operationId: draw_exercise
      parameters:
      - name: format
        in: path
        description: '`svg`, or `dot` for Graphviz'
        required: true
        schema:
          type: string
        example: svg
      - name: worksheet
        in: query
        description: Draw the leaves alone, with blanks to fill in
        required: false
        schema:
          type: boolean
        example: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExerciseRequest'
            example:
              branching: 3
              depth: 3
              seed: 7
              min_cuts: 4
        required: true
      responses:
        '200':
          description: The picture
          content:
            text/plain:
              schema:
                type: string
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
  /v1/trees/solve:
    post:
      tags:
      - teaching
      summary: Solve your own tree
      operationId: solve_tree
      parameters:
      - name: format
        in: query
        description: '`json` by default. `svg` and `dot` give the reply of `solve/{format}`, which a generated client must call instead'
        required: false
        schema:
          type: string
        example: json
      - name: worksheet
        in: query
        description: Draw the leaves alone, with blanks to fill in
        required: false
        schema:
          type: boolean
        example: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TreeRequest'
            example:
              tree:
              - - 3
                - 12
                - 8
              - - 2
                - 4
                - 6
              - - 14
                - 5
                - 2
        required: true
      responses:
        '200':
          description: The tree, searched
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trace'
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
  /v1/trees/solve/{format}:
    post:
      tags:
      - teaching
      summary: Draw the search of your own tree
      operationId: draw_tree
      parameters:
      - name: format
        in: path
        description: '`svg`, or `dot` for Graphviz'
        required: true
        schema:
          type: string
        example: svg
      - name: worksheet
        in: query
        description: Draw the leaves alone, with blanks to fill in
        required: false
        schema:
          type: boolean
        example: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TreeRequest'
            example:
              tree:
              - - 3
                - 12
                - 8
              - - 2
                - 4
                - 6
              - - 14
                - 5
                - 2
        required: true
      responses:
        '200':
          description: The picture
          content:
            text/plain:
              schema:
                type: string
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
      description: A way to search.
      anyOf:
      - type: string
        enum:
        - auto
        - minimax
        - negamax
        - first_win
        - alpha_beta
        - expectiminimax
        - mcts
        - max_n
        - paranoid
      - type: string
    Analysis:
      type: object
      description: The legal moves with their values.
      required:
      - moves
      - nodes
      - threads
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
        ownership:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: number
              format: double
          description: 'In Go, each point''s likely owner, in rows from the top: from 1 for black to -1 for white.'
        nodes:
          type: integer
          format: int64
          description: The positions visited for this request, the root included.
          minimum: 0
        threads:
          type: integer
          description: The most threads that ran at once.
          minimum: 0
        playouts:
          type:
          - integer
          - 'null'
          format: int64
          description: With MCTS, the playouts made.
          minimum: 0
        depth:
          type: integer
          format: int32
          description: The plies of lookahead behind the scores. With MCTS, d stands for 8d² playouts.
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
      type: object
      description: A position, how to search it, and how many moves to list.
      properties:
        board:
          anyOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
          description: 'The board, in any of the game''s forms. Left out: the start position. It may be called `fen`.'
        observation:
          description: With hidden information, all that the side `to_move` knows, in place of `board`.
        to_move:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: The side to move on `board`. May be left out where the board settles it.
        rules:
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          description: The game's options.
        moves:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: 'Moves to play from `board` first: an array, or one string such as `e2e4 e7e5`.'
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
        mat:
          type:
          - string
          - 'null'
          description: 'Backgammon only, in place of `moves`: the text of a `.mat` file.'
        sgf:
          type:
          - string
          - 'null'
          description: 'Go only, in place of `board`, `rules` and `moves`: a game in SGF.'
        game_number:
          type:
          - integer
          - 'null'
          format: int32
          description: Which game of a file's text to read, from 1. It is needed where that holds several.
          maximum: 2147483647
          minimum: 1
        dice:
          anyOf:
          - $ref: '#/components/schemas/Dice'
          - type: 'null'
          description: 'Backgammon only: the roll to play, after any `moves`. A cube action has none.'
        cube:
          anyOf:
          - $ref: '#/components/schemas/Cube'
          - type: 'null'
          description: 'Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.'
        ko:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: 'Go only: the point of `board` where a ko may not be retaken at once.'
        passes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Go only: the passes that led to `board`. Two have ended the game.'
          maximum: 2
          minimum: 0
        prisoners:
          anyOf:
          - $ref: '#/components/schemas/Prisoners'
          - type: 'null'
          description: 'Go only: the stones that each side has taken on the way to `board`.'
        dead:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: 'Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.'
          maxItems: 361
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`, `max_nodes` or a level below 10, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead. With MCTS, d stands for 8d² playouts.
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
          anyOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
          description: Default `auto`.
        book:
          type:
          - boolean
          - 'null'
          description: '`false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm and a level below 10.'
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
          description: Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10, it chooses among moves of equal value.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: The most threads to use; a server lends only idle workers. Default 1, or its `--threads`. `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
          maximum: 1024
          minimum: 1
        only:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: Search just these legal moves.
        top:
          type:
          - integer
          - 'null'
          format: int64
          description: Keep only this many of the best moves.
          minimum: 1
      examples:
      - board:
        - XX.
        - OO.
        - '...'
        to_move: X
        top: 3
    BackgammonBoard:
      type: object
      required:
      - white
      - black
      properties:
        white:
          type: object
          description: A count for each occupied point, "1" to "24" in the side's own numbering, and for "bar"
          additionalProperties:
            type: integer
            minimum: 0
            maximum: 15
        black:
          type: object
          description: A count for each occupied point, "1" to "24" in the side's own numbering, and for "bar"
          additionalProperties:
            type: integer
            minimum: 0
            maximum: 15
      examples:
      - white:
          '24': 2
          '13': 5
          '8': 3
          '6': 5
        black:
          '24': 2
          '13': 5
          '8': 3
          '6': 5
    BackgammonMove:
      type: string
      description: Each step as from/to, or `pass`. In `moves`, the roll and a colon come first. With the cube, also `roll`, `double`, `take` or `drop`
      examples:
      - 8/5 6/5
    BackgammonMoveDetail:
      type: object
      description: Of a play. The detail of a cube action has only `cube`, the cube after it
      required:
      - dice
      - steps
      - orders
      - position_id
      properties:
        dice:
          type: array
          items:
            type: integer
            minimum: 1
            maximum: 6
        steps:
          type: array
          description: 25 is the bar, and 0 is off
          items:
            type: object
            required:
            - from
            - to
            - die
            - hit
            properties:
              from:
                type: integer
                minimum: 0
                maximum: 25
              to:
                type: integer
                minimum: 0
                maximum: 25
              die:
                type: integer
                minimum: 1
                maximum: 6
              hit:
                type: boolean
        orders:
          type: array
          description: Every order of the steps
          items:
            type: string
        position_id:
          type: string
          description: Of the position that it leads to
      examples:
      - dice:
        - 3
        - 1
        steps:
        - from: 8
          to: 5
          die: 3
          hit: false
        - from: 6
          to: 5
          die: 1
          hit: false
        orders:
        - 8/5 6/5
        - 6/5 8/5
        position_id: sGfwATDgc/ABMA
    BackgammonRules:
      type: object
      description: With none of these, the game is cubeless money play.
      properties:
        cube:
          type:
          - boolean
          - 'null'
          description: Money play with the doubling cube. An ID or a `.mat` file of a match brings its score.
        jacoby:
          type:
          - boolean
          - 'null'
          description: In money play, a gammon counts only once the cube has been turned. By default `false`, or what an ID or a `.mat` file says.
        match:
          type:
          - object
          - 'null'
          description: One game of a match, with the cube.
          required:
          - length
          properties:
            length:
              type: integer
              format: int32
              description: The points that win the match.
              maximum: 25
              minimum: 1
            score:
              type:
              - object
              - 'null'
              description: The points won before this game.
              properties:
                white:
                  type:
                  - integer
                  - 'null'
                  format: int32
                  description: By default 0.
                  maximum: 255
                  minimum: 0
                black:
                  type:
                  - integer
                  - 'null'
                  format: int32
                  description: By default 0.
                  maximum: 255
                  minimum: 0
            crawford:
              type:
              - boolean
              - 'null'
              description: Whether this is the Crawford game, the first after a side came within a point of winning.
      examples:
      - {}
    BestMove:
      type: object
      description: The move to play.
      required:
      - best_move
      - move_detail
      - score
      - nodes
      - threads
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
          oneOf:
          - $ref: '#/components/schemas/Move'
            description: In canonical form; `null` if the game is over.
          - type: 'null'
        move_detail:
          oneOf:
          - $ref: '#/components/schemas/MoveDetail'
            description: What a client needs to show it.
          - type: 'null'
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
        threads:
          type: integer
          description: The most threads that ran at once.
          minimum: 0
        playouts:
          type:
          - integer
          - 'null'
          format: int64
          description: With MCTS, the playouts made.
          minimum: 0
        visits:
          type:
          - integer
          - 'null'
          format: int64
          description: With MCTS, those of them that began with `best_move`.
          minimum: 0
        depth:
          type: integer
          format: int32
          description: The plies of lookahead behind `score`. With MCTS, d stands for 8d² playouts.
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
          items:
            $ref: '#/components/schemas/Move'
          description: '`best_move`, and the best play after it as far as it is known.'
        probabilities:
          oneOf:
          - $ref: '#/components/schemas/Probabilities'
            description: In backgammon, the mover's chances if the game is played out.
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
            description: The position after `best_move`; `null` if only an observation is known.
          - type: 'null'
    Board:
      anyOf:
      - type: object
        anyOf:
        - $ref: '#/components/schemas/KalahBoard'
        - $ref: '#/components/schemas/BackgammonBoard'
        - type: object
          additionalProperties: true
      - type: array
        anyOf:
        - $ref: '#/components/schemas/TicTacToeBoard'
        - $ref: '#/components/schemas/GomokuBoard'
        - $ref: '#/components/schemas/ConnectFourBoard'
        - $ref: '#/components/schemas/GoBoard'
        - type: array
          items: {}
      - type: string
        anyOf:
        - $ref: '#/components/schemas/ChessBoard'
        - type: string
      - type: integer
      - type: number
      - type: boolean
      description: A board. Replies hold the game's canonical form.
    Bound:
      description: How a node's `value` relates to its minimax value. After a cut the search knows only a bound.
      anyOf:
      - type: string
        enum:
        - exact
        - lower
        - upper
      - type: string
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
    ChessBoard:
      type: string
      description: A FEN. For Chess960, a request may give the number of a start position
      examples:
      - rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
    ChessMove:
      type: string
      description: As UCI writes it. SAN is read too
      examples:
      - e2e4
    ChessMoveDetail:
      type: object
      required:
      - san
      - from
      - to
      - promotion
      properties:
        san:
          type: string
        from:
          type: string
          pattern: ^[a-h][1-8]$
        to:
          type: string
          pattern: ^[a-h][1-8]$
        promotion:
          type:
          - string
          - 'null'
          description: q, r, b or n
        rook:
          type: object
          description: In castling, the rook's move
          required:
          - from
          - to
          properties:
            from:
              type: string
              pattern: ^[a-h][1-8]$
            to:
              type: string
              pattern: ^[a-h][1-8]$
        king:
          type: object
          description: In Chess960 castling, the king's move, since `to` is then the rook's square
          required:
          - from
          - to
          properties:
            from:
              type: string
              pattern: ^[a-h][1-8]$
            to:
              type: string
              pattern: ^[a-h][1-8]$
        captures:
          type: string
          description: The square of the piece that it takes
      examples:
      - san: e4
        from: e2
        to: e4
        promotion: null
    ChessRules:
      type: object
      description: The kind of chess.
      properties:
        chess960:
          type:
          - boolean
          - 'null'
          description: Whether it is Chess960, where castling is written as the king taking its rook. Replies leave it out unless it is true.
      examples:
      - chess960: true
    ClockView:
      type: object
      description: The clocks, as of this reply.
      required:
      - remaining_ms
      - running
      properties:
        remaining_ms:
          type: object
          description: By side.
          additionalProperties:
            type: integer
            format: int64
            minimum: 0
          propertyNames:
            type: string
        running:
          type:
          - string
          - 'null'
          description: The side whose clock is running.
    ConnectFourBoard:
      type: array
      description: The rows, top first, of X, O, and . for an empty cell
      items:
        type: string
      examples:
      - - '.......'
        - '.......'
        - '.......'
        - '.......'
        - '.......'
        - '.......'
    ConnectFourMove:
      type: integer
      description: A column, from 0 at the left
      minimum: 0
      examples:
      - 3
    ConnectFourMoveDetail:
      type: object
      description: Where the stone lands, counted from 0 at the top left
      required:
      - row
      - column
      properties:
        row:
          type: integer
          minimum: 0
        column:
          type: integer
          minimum: 0
      examples:
      - row: 5
        column: 3
    ConnectFourRules:
      type: object
      description: The size of the board.
      properties:
        rows:
          type:
          - integer
          - 'null'
          format: int32
          description: By default those of `board`, or else 6.
          maximum: 9
          minimum: 4
        columns:
          type:
          - integer
          - 'null'
          format: int32
          description: By default those of `board`, or else 7.
          maximum: 10
          minimum: 4
      examples:
      - rows: 6
        columns: 7
    Cube:
      type: object
      description: Backgammon's doubling cube, where `rules` has `cube` or `match`.
      properties:
        value:
          type:
          - integer
          - 'null'
          format: int32
          description: 1, 2, 4 and so on. While a double awaits its answer, the value before it. By default 1.
          maximum: 1024
          minimum: 1
        owner:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: The side that took the last double, or `null` while the cube is in the centre.
        may_double:
          type:
          - boolean
          - 'null'
          description: Whether the mover has yet to choose between `roll` and `double`. Give `false` to go on to the dice.
        offered_by:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: The side whose double awaits its answer, or was dropped.
        dropped:
          type:
          - boolean
          - 'null'
          description: Whether that double was dropped, which ended the game.
    Decision:
      type: object
      description: What each rule of choice picks.
      required:
      - maximin
      - maximax
      - laplace
      - minimax_regret
      - saddle_points
      - mixed
      properties:
        maximin:
          $ref: '#/components/schemas/Maximin'
          description: 'The best worst case: maximin for gains, minimax for losses.'
        maximax:
          $ref: '#/components/schemas/Maximin'
          description: The best best case.
        laplace:
          $ref: '#/components/schemas/Maximin'
          description: The best mean, as if all states were as likely.
        hurwicz:
          oneOf:
          - $ref: '#/components/schemas/Maximin'
            description: Given `optimism`, the best blend of that much of the best case with the rest of the worst.
          - type: 'null'
        minimax_regret:
          $ref: '#/components/schemas/MinimaxRegret'
          description: For one who fears to regret the choice.
        info_gap:
          oneOf:
          - $ref: '#/components/schemas/InfoGap'
            description: Given `info_gap`, for one who distrusts the best guess.
          - type: 'null'
        saddle_points:
          type: array
          items:
            $ref: '#/components/schemas/SaddlePoint'
          description: The pure solutions of the zero-sum game, if it has any.
        mixed:
          $ref: '#/components/schemas/Mixed'
          description: Its solution in mixed strategies.
        warnings:
          type: array
          items:
            type: string
          description: What in the request was not taken into account.
    Diagram:
      type: object
      description: A board with its pieces, from a script whose `view` gives more than texts. Every text is plain text.
      required:
      - rows
      properties:
        rows:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/DiagramCell'
          description: The cells of `view`, row by row. The text `" "` is a gap in the board.
        grid:
          oneOf:
          - $ref: '#/components/schemas/DiagramGrid'
            description: By default `square`.
          - type: 'null'
        labels:
          oneOf:
          - $ref: '#/components/schemas/DiagramLabels'
          - type: 'null'
        regions:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/DiagramRegion'
          description: From back to front.
        bottom:
          type:
          - integer
          - 'null'
          description: The index of the side that sits at the last row.
          minimum: 0
        caption:
          type:
          - string
          - 'null'
          description: The score and the goal.
        taken:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/DiagramText'
          description: What each side has taken, in the order of the sides.
        ending:
          type:
          - string
          - 'null'
          description: Why the game is over. It is there only once the script's `result` has ended the game.
        luck:
          type:
          - object
          - 'null'
          description: What to say after a move of luck from this position, by that move.
          additionalProperties:
            type: string
          propertyNames:
            type: string
    DiagramCell:
      oneOf:
      - $ref: '#/components/schemas/DiagramText'
      - type: array
        items:
          $ref: '#/components/schemas/DiagramPiece'
      - $ref: '#/components/schemas/DiagramPiece'
      description: A text, several pieces, or one.
    DiagramColor:
      description: A colour of the playground's palette.
      anyOf:
      - type: string
        enum:
        - blue
        - red
        - green
        - yellow
        - purple
        - orange
        - black
        - white
      - type: string
    DiagramGrid:
      description: How the cells are drawn. In `hex`, each row lies half a cell to the right of the one above.
      anyOf:
      - type: string
        enum:
        - square
        - checkered
        - hex
        - none
      - type: string
    DiagramLabels:
      type: object
      description: The names of the rows and the columns.
      properties:
        rows:
          type: array
          items:
            $ref: '#/components/schemas/DiagramText'
          default: []
        columns:
          type: array
          items:
            $ref: '#/components/schemas/DiagramText'
          default: []
      additionalProperties: false
    DiagramPiece:
      type: object
      description: What stands on a cell.
      properties:
        text:
          oneOf:
          - $ref: '#/components/schemas/DiagramText'
            description: It stands for the piece in `view`. It is drawn unless the shape is `disc`, `king` or `stick`.
          - type: 'null'
        shape:
          oneOf:
          - $ref: '#/components/schemas/DiagramShape'
            description: Without one, the text alone is drawn.
          - type: 'null'
        side:
          type:
          - integer
          - 'null'
          description: The index of its owner, whose colour it has.
          minimum: 0
        color:
          oneOf:
          - $ref: '#/components/schemas/DiagramColor'
            description: In place of its side's.
          - type: 'null'
        progress:
          type:
          - number
          - 'null'
          format: double
          description: How much of a `track` is covered, from 0 to 1.
        label:
          oneOf:
          - $ref: '#/components/schemas/DiagramText'
            description: The name of its cell.
          - type: 'null'
      additionalProperties: false
    DiagramRegion:
      type: object
      description: A rectangle of cells. One that lies just outside the board marks that edge.
      required:
      - from
      properties:
        from:
          type: array
          items:
            type: integer
            format: int32
          description: The `[row, column]` of a corner.
          maxItems: 2
          minItems: 2
        to:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
          description: The opposite corner, if it has more than one cell.
          maxItems: 2
          minItems: 2
        side:
          type:
          - integer
          - 'null'
          description: The index of the side whose colour it has. With no colour, it is outlined.
          minimum: 0
        color:
          oneOf:
          - $ref: '#/components/schemas/DiagramColor'
            description: In place of its side's.
          - type: 'null'
        text:
          oneOf:
          - $ref: '#/components/schemas/DiagramText'
            description: Written across it.
          - type: 'null'
      additionalProperties: false
    DiagramShape:
      description: How a piece is drawn.
      anyOf:
      - type: string
        enum:
        - disc
        - king
        - stick
        - card
        - die
        - track
      - type: string
    DiagramText:
      type: string
      description: A short text.
    Dice:
      type: array
      description: A roll of two dice.
      items:
        type: integer
        minimum: 1
        maximum: 6
      minItems: 2
      maxItems: 2
    EngineMoveRequest:
      type: object
      description: Settings for this one move, in place of the session's.
      properties:
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`, `max_nodes` or a level below 10, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead. With MCTS, d stands for 8d² playouts.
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
          anyOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
          description: Default `auto`.
        book:
          type:
          - boolean
          - 'null'
          description: '`false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm and a level below 10.'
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
          description: Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10, it chooses among moves of equal value.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: The most threads to use; a server lends only idle workers. Default 1, or its `--threads`. `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
          maximum: 1024
          minimum: 1
        only:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: Search just these legal moves.
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: The session's version as last seen. If it has changed since, the reply is 409.
          minimum: 0
      examples:
      - level: 3
    EngineSettings:
      type: object
      description: The engine's part in a session. Its limits apply to each move that it makes.
      properties:
        plays:
          type:
          - string
          - 'null'
          description: The side that it plays, or `none`. By default the side not to move, or the second side where luck decides who begins. With hidden information, or other than two sides, by default it plays all but the first.
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`, `max_nodes` or a level below 10, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead. With MCTS, d stands for 8d² playouts.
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
          anyOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
          description: Default `auto`.
        book:
          type:
          - boolean
          - 'null'
          description: '`false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm and a level below 10.'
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
          description: Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10, it chooses among moves of equal value.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: The most threads to use; a server lends only idle workers. Default 1, or its `--threads`. `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
          maximum: 1024
          minimum: 1
    Exercise:
      type: object
      description: A tree to solve by hand.
      required:
      - tree
      - seed
      properties:
        tree:
          description: Nested arrays of whole numbers from −9 to 9. MAX chooses first.
        seed:
          type: integer
          format: int64
          description: The seed that gives this tree again.
          minimum: 0
    ExerciseRequest:
      type: object
      description: The size of a tree to make up.
      required:
      - branching
      - depth
      properties:
        branching:
          type: integer
          format: int32
          description: The children of each inner node.
          maximum: 20
          minimum: 2
        depth:
          type: integer
          format: int32
          description: The levels below the root.
          maximum: 16
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The same request with the same seed gives the same tree. By default one is drawn.
          minimum: 0
        min_cuts:
          type:
          - integer
          - 'null'
          format: int32
          description: The fewest cuts that alpha-beta is to make, counting those that leave a child unvisited. By default 1, if the tree can have one.
          maximum: 200000
          minimum: 0
      examples:
      - branching: 3
        depth: 3
        seed: 7
        min_cuts: 4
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
      examples:
      - {}
    Fault:
      description: What is wrong with a move.
      anyOf:
      - type: string
        enum:
        - missed_win
        - allowed_loss
        - loses_material
        - weaker
      - type: string
    Fractions:
      type: object
      description: Mixed strategies as fractions in lowest terms, such as `1/3`, `-5/2` or `0`.
      required:
      - value
      - row
      - column
      properties:
        value:
          type: string
          description: The value of the game.
        row:
          type: array
          items:
            type: string
          description: The probability of each option.
        column:
          type: array
          items:
            type: string
          description: The probability of each state.
    GameClock:
      type: object
      description: A clock for each side. They start after the first move.
      required:
      - initial_ms
      properties:
        initial_ms:
          type: integer
          format: int64
          description: What each side begins with.
          minimum: 1
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: What each move adds.
          minimum: 0
        remaining_ms:
          type:
          - object
          - 'null'
          description: What each side has left, in a record or to give odds.
          additionalProperties:
            type: integer
            format: int64
            minimum: 0
          propertyNames:
            type: string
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
      - trained
      - algorithms
      - levels
      - example
      - dice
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
        description:
          type:
          - string
          - 'null'
          description: A sentence or two about it.
        sides:
          type: array
          items:
            type: string
          description: Under the default rules, from the side that usually begins.
        rules:
          $ref: '#/components/schemas/Rules'
          description: Its options, with their defaults.
        score_unit:
          $ref: '#/components/schemas/ScoreUnit'
        trained:
          type: boolean
          description: Whether it has a network from `minimaxd train`, which is used under the rules that it was trained on.
        algorithms:
          type: array
          items:
            $ref: '#/components/schemas/Algorithm'
        levels:
          type: array
          items:
            $ref: '#/components/schemas/Level'
          description: From 1 to 10.
        example:
          $ref: '#/components/schemas/SearchRequest'
          description: A body for `best-move` that works.
        dice:
          type: boolean
          description: Whether a move needs a roll.
    GameTraceRequest:
      type: object
      description: A position, and the textbook search to trace from it.
      properties:
        board:
          anyOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
          description: 'The board, in any of the game''s forms. Left out: the start position. It may be called `fen`.'
        observation:
          description: With hidden information, all that the side `to_move` knows, in place of `board`.
        to_move:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: The side to move on `board`. May be left out where the board settles it.
        rules:
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          description: The game's options.
        moves:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: 'Moves to play from `board` first: an array, or one string such as `e2e4 e7e5`.'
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
        mat:
          type:
          - string
          - 'null'
          description: 'Backgammon only, in place of `moves`: the text of a `.mat` file.'
        sgf:
          type:
          - string
          - 'null'
          description: 'Go only, in place of `board`, `rules` and `moves`: a game in SGF.'
        game_number:
          type:
          - integer
          - 'null'
          format: int32
          description: Which game of a file's text to read, from 1. It is needed where that holds several.
          maximum: 2147483647
          minimum: 1
        dice:
          anyOf:
          - $ref: '#/components/schemas/Dice'
          - type: 'null'
          description: 'Backgammon only: the roll to play, after any `moves`. A cube action has none.'
        cube:
          anyOf:
          - $ref: '#/components/schemas/Cube'
          - type: 'null'
          description: 'Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.'
        ko:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: 'Go only: the point of `board` where a ko may not be retaken at once.'
        passes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Go only: the passes that led to `board`. Two have ended the game.'
          maximum: 2
          minimum: 0
        prisoners:
          anyOf:
          - $ref: '#/components/schemas/Prisoners'
          - type: 'null'
          description: 'Go only: the stones that each side has taken on the way to `board`.'
        dead:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: 'Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.'
          maxItems: 361
        algorithm:
          type:
          - string
          - 'null'
          description: A textbook one. By default `alpha_beta`, or `expectiminimax` where there is chance, or `max_n` in a tree with a value for each player.
          enum:
          - minimax
          - negamax
          - first_win
          - alpha_beta
          - expectiminimax
          - max_n
          - paranoid
          - null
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
        classroom:
          type:
          - boolean
          - 'null'
          description: In a game without luck, whether to search with +1 for every win and −1 for every loss. An estimate e then shows as e / (|e| + 100).
        worksheet:
          type:
          - boolean
          - 'null'
          description: Whether the picture is to show the leaves alone, with blanks to fill in. Nothing is cut then.
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The most time to take; by default the server's cap. A trace that is not finished by then is refused.
          minimum: 1
      examples:
      - board:
        - XO.
        - XO.
        - '...'
        to_move: X
        depth: 2
    GoBoard:
      type: array
      description: The rows, top first, of X for black, O for white, and . for an empty point
      items:
        type: string
      examples:
      - - '.........'
        - '.........'
        - '.........'
        - '.........'
        - '.........'
        - '.........'
        - '.........'
        - '.........'
        - '.........'
    GoMove:
      type: string
      description: '`pass`, or a point: a letter from the left, with no I, and a number from the bottom'
      examples:
      - E5
    GoMoveDetail:
      type: object
      description: Where the stone lands, counted from 0 at the top left, unless the move is a pass
      required:
      - captures
      properties:
        row:
          type: integer
          minimum: 0
        column:
          type: integer
          minimum: 0
        captures:
          type: array
          description: The stones that it takes
          items:
            type: string
      examples:
      - row: 4
        column: 4
        captures: []
    GoRules:
      type: object
      description: The size of the board, how the game is counted, and what evens it up.
      properties:
        size:
          type:
          - integer
          - 'null'
          format: int32
          description: By default that of `board`, or else 9.
          maximum: 19
          minimum: 2
        komi:
          type:
          - number
          - 'null'
          description: A whole number or a half, added to white's score. By default 7.5, or 0.5 with a handicap.
        scoring:
          type:
          - string
          - 'null'
          description: '`area` (the default) and `territory` take dead stones off. `tromp_taylor` counts the board as it stands.'
          enum:
          - area
          - territory
          - tromp_taylor
          - null
        ko:
          type:
          - string
          - 'null'
          description: By default `simple` with `territory`, and otherwise `superko`.
          enum:
          - superko
          - simple
          - null
        handicap:
          type:
          - integer
          - 'null'
          format: int32
          description: 0, or 2 to 9 stones for black, which are placed unless `board` is given. White then begins.
          maximum: 9
          minimum: 0
      examples:
      - size: 9
        komi: 7.5
        scoring: area
        ko: superko
        handicap: 0
    GomokuBoard:
      type: array
      description: The rows, top first, of X, O, and . for an empty cell
      items:
        type: string
      examples:
      - - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
        - '...............'
    GomokuMove:
      type: integer
      description: A cell, counted row by row from 0 at the top left. A name such as h8 is read too
      minimum: 0
      examples:
      - 112
    GomokuMoveDetail:
      type: object
      description: Where the stone lands, counted from 0 at the top left
      required:
      - row
      - column
      properties:
        row:
          type: integer
          minimum: 0
        column:
          type: integer
          minimum: 0
      examples:
      - row: 7
        column: 7
    GomokuRules:
      type: object
      description: The size of the board, and what wins.
      properties:
        rows:
          type:
          - integer
          - 'null'
          format: int32
          description: By default those of `board`, or else 3 in tic-tac-toe and 15 in gomoku.
          maximum: 19
          minimum: 1
        columns:
          type:
          - integer
          - 'null'
          format: int32
          description: By default those of `board`, or else 3 in tic-tac-toe and 15 in gomoku.
          maximum: 19
          minimum: 1
        size:
          type:
          - integer
          - 'null'
          format: int32
          description: Both `rows` and `columns`, for a square board. Replies give those two instead.
          maximum: 19
          minimum: 1
        in_a_row:
          type:
          - integer
          - 'null'
          format: int32
          description: By default 3 in tic-tac-toe and 5 in gomoku.
          maximum: 19
          minimum: 1
        overline_wins:
          type:
          - boolean
          - 'null'
          description: Whether a line longer than `in_a_row` wins. By default it does.
      examples:
      - rows: 15
        columns: 15
    Grade:
      description: |-
        How a move compares with the best. Where a game is simply won or lost, a mistake is 10 points of
        winning chance. Other games have their own measure of one, in score.
      anyOf:
      - type: string
        enum:
        - best
        - good
        - unclear
        - inaccuracy
        - mistake
        - blunder
      - type: string
    GradeCounts:
      type: object
      description: How many moves had each grade.
      required:
      - best
      - good
      - unclear
      - inaccuracy
      - mistake
      - blunder
      properties:
        best:
          type: integer
          minimum: 0
        good:
          type: integer
          minimum: 0
        unclear:
          type: integer
          minimum: 0
        inaccuracy:
          type: integer
          minimum: 0
        mistake:
          type: integer
          minimum: 0
        blunder:
          type: integer
          minimum: 0
    GradedMove:
      type: object
      description: A move beside the best one. Scores and chances are for `side`.
      required:
      - side
      - move
      - move_detail
      - score
      - win_chance
      - best_move
      - best_move_detail
      - best_score
      - best_win_chance
      - depth
      - exact
      - grade
      - best_line
      - refutation
      - reason
      - explanation
      properties:
        side:
          type: string
          description: The side that moved.
        move:
          $ref: '#/components/schemas/Move'
          description: Its move, in canonical form.
        move_detail:
          $ref: '#/components/schemas/MoveDetail'
          description: What a client needs to show it.
        score:
          type: number
          format: double
          description: What that move is worth.
        win_chance:
          type: number
          format: double
          description: The chance of winning after it, from 0 to 1. A draw counts half.
        best_move:
          $ref: '#/components/schemas/Move'
          description: The move that the engine would play.
        best_move_detail:
          $ref: '#/components/schemas/MoveDetail'
          description: What a client needs to show that one.
        best_score:
          type: number
          format: double
          description: What that one is worth.
        best_win_chance:
          type: number
          format: double
          description: The chance of winning after that one.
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
          description: How the two compare.
        best_line:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: '`best_move`, and the play that it leads to.'
        refutation:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: The best play after `move`, beginning with the answer to it.
        reason:
          oneOf:
          - $ref: '#/components/schemas/Fault'
            description: '`null` for a move that is `best`, `good` or `unclear`.'
          - type: 'null'
        explanation:
          type: string
          description: One sentence for a player, in the game's own notation.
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
          description: The side that moved, or `chance` for a move of luck.
        move:
          $ref: '#/components/schemas/Move'
          description: Its move.
        name:
          type:
          - string
          - 'null'
          description: In a session with hidden information, the move's name, if that can be made from what this id knows.
        dice:
          anyOf:
          - $ref: '#/components/schemas/Dice'
          - type: 'null'
          description: 'Backgammon only: the roll to play, after any `moves`. A cube action has none.'
        score:
          type:
          - number
          - 'null'
          description: For an engine move, its value for `side`.
        nodes:
          type:
          - integer
          - 'null'
          format: int64
          description: For an engine move, the positions visited.
          minimum: 0
    InfoGap:
      type: object
      description: How wrong the best guess may be, or must be, for each option to do well.
      required:
      - options
      - robustness
      - opportuneness
      properties:
        options:
          type: array
          items: {}
          description: The most robust options, by name or else by index. Empty if none meets the requirement in the nearest states.
        robustness:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: |-
            For each option, the greatest of the distances within which every state meets the requirement; `null` if the
            nearest fail it.
        opportuneness:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: For each option, the least distance at which some state reaches the windfall; `null` if none does, or none was given.
    InfoGapModel:
      type: object
      description: How far each state is from the best guess, and what payoff would do.
      required:
      - distances
      - requirement
      properties:
        distances:
          anyOf:
          - type: array
            items:
              type: number
            maxItems: 100
          - type: object
            additionalProperties:
              type: number
          description: 'Each state''s distance from the best guess: in the states'' order, or by their names.'
        requirement:
          type: number
          description: The worst payoff that is acceptable.
        windfall:
          type:
          - number
          - 'null'
          description: A payoff to hope for.
    KalahBoard:
      type: object
      required:
      - south
      - north
      properties:
        south:
          type: object
          description: One side of the board.
          required:
          - pits
          properties:
            pits:
              type: array
              items:
                type: integer
              description: The seeds in each pit, in sowing order.
              maxItems: 8
            store:
              type:
              - integer
              - 'null'
              format: int32
              description: The seeds in its store.
              maximum: 255
              minimum: 0
        north:
          type: object
          description: One side of the board.
          required:
          - pits
          properties:
            pits:
              type: array
              items:
                type: integer
              description: The seeds in each pit, in sowing order.
              maxItems: 8
            store:
              type:
              - integer
              - 'null'
              format: int32
              description: The seeds in its store.
              maximum: 255
              minimum: 0
      examples:
      - south:
          pits:
          - 4
          - 4
          - 4
          - 4
          - 4
          - 4
          store: 0
        north:
          pits:
          - 4
          - 4
          - 4
          - 4
          - 4
          - 4
          store: 0
    KalahMove:
      type: integer
      description: One of the mover's pits, in sowing order
      minimum: 0
      maximum: 7
      examples:
      - 2
    KalahMoveDetail:
      type: object
      required:
      - pit
      - seeds
      - sown
      - captured
      - extra_turn
      properties:
        pit:
          type: integer
          minimum: 0
          maximum: 7
        seeds:
          type: integer
        sown:
          type: array
          description: 'Where each seed falls: a pit''s number, or "store"'
          items:
            type: object
            required:
            - side
            - pit
            properties:
              side:
                type: string
              pit:
                anyOf:
                - type: integer
                  minimum: 0
                  maximum: 7
                - type: string
        captured:
          type: integer
        extra_turn:
          type: boolean
      examples:
      - pit: 2
        seeds: 4
        sown:
        - side: south
          pit: 3
        - side: south
          pit: 4
        - side: south
          pit: 5
        - side: south
          pit: store
        captured: 0
        extra_turn: true
    KalahRules:
      type: object
      description: The size of the game, and how it captures.
      properties:
        pits:
          type:
          - integer
          - 'null'
          format: int32
          description: Pits a side. By default those of `board`, or else 6.
          maximum: 8
          minimum: 1
        seeds:
          type:
          - integer
          - 'null'
          format: int32
          description: Seeds a pit at the start, by default 4. `null` in a reply if the board's do not share out evenly.
          maximum: 12
          minimum: 1
        empty_capture:
          type:
          - boolean
          - 'null'
          description: Whether a last seed is captured even with no seeds opposite. By default it is not.
      examples:
      - pits: 6
        seeds: 4
        empty_capture: false
    Level:
      type: object
      description: A level of play.
      required:
      - level
      - description
      properties:
        level:
          type: integer
          format: int32
          minimum: 0
        description:
          type: string
          description: How it plays, for a person who is choosing one.
        elo:
          type:
          - integer
          - 'null'
          format: int32
          description: In chess, a rough rating, measured against Stockfish.
          minimum: 0
    Maximin:
      type: object
      description: The options that a rule picks.
      required:
      - options
      - value
      properties:
        options:
          type: array
          items: {}
          description: Every option that ties, by name or else by index.
        value:
          type: number
          format: double
          description: The figure that the rule goes by, such as their worst case.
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
          type: number
          format: double
          description: That worst regret.
        regrets:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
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
          type: number
          format: double
          description: What each side's strategy guarantees.
        error_bound:
          type: number
          format: double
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
        fractions:
          oneOf:
          - $ref: '#/components/schemas/Fractions'
            description: The exact fractions, if the payoffs are whole numbers within ±2^53. Only a very large table may lack them.
          - type: 'null'
    Move:
      anyOf:
      - type: object
        additionalProperties: true
      - type: array
        items: {}
      - type: string
        anyOf:
        - $ref: '#/components/schemas/ChessMove'
        - $ref: '#/components/schemas/BackgammonMove'
        - $ref: '#/components/schemas/GoMove'
        - type: string
      - type: integer
        anyOf:
        - $ref: '#/components/schemas/TicTacToeMove'
        - $ref: '#/components/schemas/GomokuMove'
        - $ref: '#/components/schemas/ConnectFourMove'
        - $ref: '#/components/schemas/KalahMove'
        - type: integer
      - type: number
      - type: boolean
      description: A move. Replies hold the game's canonical form.
    MoveDetail:
      anyOf:
      - type: object
        anyOf:
        - $ref: '#/components/schemas/TicTacToeMoveDetail'
        - $ref: '#/components/schemas/GomokuMoveDetail'
        - $ref: '#/components/schemas/ConnectFourMoveDetail'
        - $ref: '#/components/schemas/KalahMoveDetail'
        - $ref: '#/components/schemas/ChessMoveDetail'
        - $ref: '#/components/schemas/BackgammonMoveDetail'
        - $ref: '#/components/schemas/GoMoveDetail'
        - type: object
          additionalProperties: true
      - type: array
        items: {}
      - type: string
      - type: integer
      - type: number
      - type: boolean
      description: What a client needs to offer and animate a move.
    MoveRequest:
      type: object
      description: A move to play.
      required:
      - move
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: In any of the game's forms.
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: The session's version as last seen. If it has changed since, the reply is 409.
          minimum: 0
      examples:
      - move: Nf3
    NewSession:
      type: object
      description: A new game, or a record to resume.
      required:
      - game
      properties:
        game:
          type: string
          description: The game's name in the catalogue.
        board:
          anyOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
          description: 'The board, in any of the game''s forms. Left out: the start position. It may be called `fen`.'
        observation:
          description: With hidden information, all that the side `to_move` knows, in place of `board`.
        to_move:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: The side to move on `board`. May be left out where the board settles it.
        rules:
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          description: The game's options.
        moves:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: 'Moves to play from `board` first: an array, or one string such as `e2e4 e7e5`.'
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
        mat:
          type:
          - string
          - 'null'
          description: 'Backgammon only, in place of `moves`: the text of a `.mat` file.'
        sgf:
          type:
          - string
          - 'null'
          description: 'Go only, in place of `board`, `rules` and `moves`: a game in SGF.'
        game_number:
          type:
          - integer
          - 'null'
          format: int32
          description: Which game of a file's text to read, from 1. It is needed where that holds several.
          maximum: 2147483647
          minimum: 1
        dice:
          anyOf:
          - $ref: '#/components/schemas/Dice'
          - type: 'null'
          description: 'Backgammon only: the roll to play, after any `moves`. A cube action has none.'
        cube:
          anyOf:
          - $ref: '#/components/schemas/Cube'
          - type: 'null'
          description: 'Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.'
        ko:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: 'Go only: the point of `board` where a ko may not be retaken at once.'
        passes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Go only: the passes that led to `board`. Two have ended the game.'
          maximum: 2
          minimum: 0
        prisoners:
          anyOf:
          - $ref: '#/components/schemas/Prisoners'
          - type: 'null'
          description: 'Go only: the stones that each side has taken on the way to `board`.'
        dead:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: 'Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.'
          maxItems: 361
        dice_seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Makes the game's luck repeatable.
          minimum: 0
        engine:
          anyOf:
          - $ref: '#/components/schemas/EngineSettings'
          - type: 'null'
          description: The engine's side and strength.
        seats:
          type:
          - object
          - 'null'
          description: 'By side: `human`, or the search fields of an engine. A side left out is the engine. Each person then gets an id.'
          additionalProperties:
            anyOf:
            - type: string
              enum:
              - human
              - engine
            - $ref: '#/components/schemas/Query'
        hints:
          type:
          - boolean
          - 'null'
          description: Whether a seat may ask for a hint or an analysis on its turn.
        clock:
          anyOf:
          - $ref: '#/components/schemas/GameClock'
          - type: 'null'
          description: Gives each side a clock.
        format:
          type:
          - integer
          - 'null'
          format: int32
          description: In a record, its version. A record's `time_ms` is clamped to the server's cap.
          maximum: 3
          minimum: 1
        history:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/HistoryEntry'
          description: In a record, in place of `moves`.
          maxItems: 4096
        resigned:
          type:
          - string
          - 'null'
          description: In a record, the side that gave up.
        retired:
          type:
          - array
          - 'null'
          items:
            type: string
          description: In a record of three sides or more, those that resigned or ran out of time.
          maxItems: 8
      examples:
      - game: chess
        moves:
        - e4
        - e5
        engine:
          level: 5
    NodeKind:
      description: Who chooses at a node.
      anyOf:
      - type: string
        enum:
        - max
        - min
        - chance
      - type: string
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
          anyOf:
          - anyOf:
            - type: array
              items:
                type: array
                items:
                  type: number
                maxItems: 100
              maxItems: 100
            - type: array
              items:
                type: array
                items:
                  type:
                  - number
                  - string
                  - 'null'
                maxItems: 101
              maxItems: 101
            type: array
          - type: object
            additionalProperties:
              anyOf:
              - type: object
                additionalProperties:
                  type: number
              - type: array
                items:
                  type: number
                maxItems: 100
          description: A row for each option, with a number for each state. A header row and a first column may name them, as may the keys of an object of objects.
        kind:
          type:
          - string
          - 'null'
          description: '`gain` (the default) if more is better, `loss` if less is.'
          enum:
          - gain
          - loss
          - null
        options:
          type:
          - array
          - 'null'
          items:
            type: string
          description: A name for each row. The reply uses them in place of indices.
          maxItems: 100
        states:
          type:
          - array
          - 'null'
          items:
            type: string
          description: A name for each column.
          maxItems: 100
        optimism:
          type:
          - number
          - 'null'
          description: For Hurwicz's rule, the weight of an option's best case, from 0 to 1.
        info_gap:
          anyOf:
          - $ref: '#/components/schemas/InfoGapModel'
          - type: 'null'
          description: For info-gap, how far each state is from the best guess, and what payoff would do.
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
            $ref: '#/components/schemas/MoveDetail'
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
    Player:
      description: Who has a seat.
      anyOf:
      - type: string
        enum:
        - human
        - engine
      - type: string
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
          $ref: '#/components/schemas/Board'
          description: The board, in the game's canonical form.
        to_move:
          type:
          - string
          - 'null'
          description: The side to move; `chance` where luck makes a listed move, and `null` once the game is over.
        rules:
          $ref: '#/components/schemas/Rules'
          description: The game's options, defaults included.
        status:
          $ref: '#/components/schemas/Status'
          description: How the game stands.
        view:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: string
          description: Rows of cell texts, from a script that has `view`.
        diagram:
          oneOf:
          - $ref: '#/components/schemas/Diagram'
            description: The same board with its pieces, regions and caption, from a script whose `view` describes them.
          - type: 'null'
        position_id:
          type:
          - string
          - 'null'
          description: In backgammon, the GNU Position ID.
        warnings:
          type: array
          items:
            type: string
          description: What in the request was not taken into account, or was read perhaps not as it was meant.
        dice:
          anyOf:
          - $ref: '#/components/schemas/Dice'
          - type: 'null'
          description: 'Backgammon only: the roll to play, after any `moves`. A cube action has none.'
        cube:
          anyOf:
          - $ref: '#/components/schemas/Cube'
          - type: 'null'
          description: 'Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.'
        match_id:
          type:
          - string
          - 'null'
          description: In an unfinished game with the cube, the GNU Match ID.
        xgid:
          type:
          - string
          - 'null'
          description: In an unfinished game with the cube, the XGID.
        ko:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: 'Go only: the point of `board` where a ko may not be retaken at once.'
        passes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Go only: the passes that led to `board`. Two have ended the game.'
          minimum: 0
        prisoners:
          anyOf:
          - $ref: '#/components/schemas/Prisoners'
          - type: 'null'
          description: 'Go only: the stones that each side has taken on the way to `board`.'
        dead:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: 'Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.'
          maxItems: 361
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
            items:
              $ref: '#/components/schemas/Move'
            description: '`null` while luck has yet to make a move that is not listed, such as a roll in backgammon.'
          legal_move_details:
            type:
            - array
            - 'null'
            items:
              $ref: '#/components/schemas/MoveDetail'
            description: What a client needs to offer and animate each of `legal_moves`, in the same order.
      description: A position with its legal moves.
    Prisoners:
      type: object
      description: The stones that each side has taken.
      properties:
        black:
          type:
          - integer
          - 'null'
          format: int32
          description: White's stones that black has taken.
          maximum: 1000000
          minimum: 0
        white:
          type:
          - integer
          - 'null'
          format: int32
          description: Black's stones that white has taken.
          maximum: 1000000
          minimum: 0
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
          description: The cause, and the remedy.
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
      description: A stable name for the kind of error.
      anyOf:
      - type: string
        enum:
        - invalid_json
        - unauthorized
        - forbidden
        - not_found
        - unknown_game
        - unknown_session
        - method_not_allowed
        - request_timeout
        - stale_version
        - game_over
        - engine_to_move
        - nothing_to_undo
        - not_your_turn
        - hidden_until_over
        - body_too_large
        - unsupported_encoding
        - unknown_field
        - missing_field
        - invalid_value
        - invalid_board
        - impossible_board
        - ambiguous_board
        - illegal_move
        - too_large
        - script_failed
        - rate_limited
        - internal
        - overloaded
        - too_many_sessions
        - too_many_streams
        - store_unavailable
        - shutting_down
      - type: string
    Query:
      type: object
      description: The limits and manner of a search. The first limit reached stops it, and any limits give a legal move.
      properties:
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`, `max_nodes` or a level below 10, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead. With MCTS, d stands for 8d² playouts.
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
          anyOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
          description: Default `auto`.
        book:
          type:
          - boolean
          - 'null'
          description: '`false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm and a level below 10.'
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
          description: Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10, it chooses among moves of equal value.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: The most threads to use; a server lends only idle workers. Default 1, or its `--threads`. `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
          maximum: 1024
          minimum: 1
      examples:
      - time_ms: 200
    Reason:
      description: Why a game ended.
      anyOf:
      - type: string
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
        - rules
        - passes
        - dropped
        - timeout
      - type: string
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
          $ref: '#/components/schemas/Rules'
        board:
          $ref: '#/components/schemas/Board'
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
        resigned:
          type:
          - string
          - 'null'
          description: The side that gave up.
        retired:
          type: array
          items:
            type: string
          description: Of three sides or more, those that resigned or ran out of time.
        status:
          oneOf:
          - $ref: '#/components/schemas/Status'
            description: How the game ended, if it has. It stands, whatever the rules later make of the moves.
          - type: 'null'
        engine:
          $ref: '#/components/schemas/EngineSettings'
        seats:
          oneOf:
          - $ref: '#/components/schemas/Seats'
          - type: 'null'
        hints:
          type: boolean
          description: Whether a seat may ask for hints.
        clock:
          oneOf:
          - $ref: '#/components/schemas/GameClock'
          - type: 'null'
        dice:
          anyOf:
          - $ref: '#/components/schemas/Dice'
          - type: 'null'
          description: 'Backgammon only: the roll to play, after any `moves`. A cube action has none.'
        cube:
          anyOf:
          - $ref: '#/components/schemas/Cube'
          - type: 'null'
          description: 'Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.'
        ko:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: 'Go only: the point of `board` where a ko may not be retaken at once.'
        passes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Go only: the passes that led to `board`. Two have ended the game.'
          minimum: 0
        prisoners:
          anyOf:
          - $ref: '#/components/schemas/Prisoners'
          - type: 'null'
          description: 'Go only: the stones that each side has taken on the way to `board`.'
        dead:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: 'Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.'
          maxItems: 361
    ResignRequest:
      type: object
      description: Who gives up.
      properties:
        side:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: By default the caller's own side, or that of the only person; with several, the side to move.
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: The session's version as last seen. If it has changed since, the reply is 409.
          minimum: 0
      examples:
      - {}
    Review:
      type: object
      description: A game's moves, graded.
      required:
      - moves
      - summary
      - nodes
      - threads
      - elapsed_ms
      - warnings
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/GradedMove'
          description: In the order that they were played.
        summary:
          type: array
          items:
            $ref: '#/components/schemas/SideSummary'
          description: One for each side, in the order of the game's `sides`.
        nodes:
          type: integer
          format: int64
          description: The positions visited for the whole game.
          minimum: 0
        threads:
          type: integer
          description: The most threads that ran at once.
          minimum: 0
        elapsed_ms:
          type: number
          format: double
          description: The time since the request arrived.
        warnings:
          type: array
          items:
            type: string
          description: What in the request was not taken into account, and whether the look was too shallow to trust.
    ReviewRequest:
      type: object
      description: A game, and how to search its positions.
      properties:
        board:
          anyOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
          description: 'The board, in any of the game''s forms. Left out: the start position. It may be called `fen`.'
        observation:
          description: With hidden information, all that the side `to_move` knows, in place of `board`.
        to_move:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: The side to move on `board`. May be left out where the board settles it.
        rules:
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          description: The game's options.
        moves:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: 'Moves to play from `board` first: an array, or one string such as `e2e4 e7e5`.'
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
        mat:
          type:
          - string
          - 'null'
          description: 'Backgammon only, in place of `moves`: the text of a `.mat` file.'
        sgf:
          type:
          - string
          - 'null'
          description: 'Go only, in place of `board`, `rules` and `moves`: a game in SGF.'
        game_number:
          type:
          - integer
          - 'null'
          format: int32
          description: Which game of a file's text to read, from 1. It is needed where that holds several.
          maximum: 2147483647
          minimum: 1
        dice:
          anyOf:
          - $ref: '#/components/schemas/Dice'
          - type: 'null'
          description: 'Backgammon only: the roll to play, after any `moves`. A cube action has none.'
        cube:
          anyOf:
          - $ref: '#/components/schemas/Cube'
          - type: 'null'
          description: 'Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.'
        ko:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: 'Go only: the point of `board` where a ko may not be retaken at once.'
        passes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Go only: the passes that led to `board`. Two have ended the game.'
          maximum: 2
          minimum: 0
        prisoners:
          anyOf:
          - $ref: '#/components/schemas/Prisoners'
          - type: 'null'
          description: 'Go only: the stones that each side has taken on the way to `board`.'
        dead:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: 'Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.'
          maxItems: 361
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`, `max_nodes` or a level below 10, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead. With MCTS, d stands for 8d² playouts.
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
          anyOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
          description: Default `auto`.
        book:
          type:
          - boolean
          - 'null'
          description: '`false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm and a level below 10.'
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
          description: Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10, it chooses among moves of equal value.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: The most threads to use; a server lends only idle workers. Default 1, or its `--threads`. `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
          maximum: 1024
          minimum: 1
      examples:
      - moves:
        - f3
        - e5
        - g4
    Rules:
      type: object
      properties:
        rows:
          description: See TicTacToeRules, GomokuRules, ConnectFourRules
          type:
          - integer
          - 'null'
        columns:
          description: See TicTacToeRules, GomokuRules, ConnectFourRules
          type:
          - integer
          - 'null'
        size:
          description: See TicTacToeRules, GomokuRules, GoRules
          type:
          - integer
          - 'null'
        in_a_row:
          description: See TicTacToeRules, GomokuRules
          type:
          - integer
          - 'null'
        overline_wins:
          description: See TicTacToeRules, GomokuRules
          type:
          - boolean
          - 'null'
        pits:
          description: See KalahRules
          type:
          - integer
          - 'null'
        seeds:
          description: See KalahRules
          type:
          - integer
          - 'null'
        empty_capture:
          description: See KalahRules
          type:
          - boolean
          - 'null'
        chess960:
          description: See ChessRules
          type:
          - boolean
          - 'null'
        cube:
          description: See BackgammonRules
          type:
          - boolean
          - 'null'
        jacoby:
          description: See BackgammonRules
          type:
          - boolean
          - 'null'
        match:
          description: See BackgammonRules
          type:
          - object
          - 'null'
        komi:
          description: See GoRules
          type:
          - number
          - 'null'
        scoring:
          description: See GoRules
          type:
          - string
          - 'null'
        ko:
          description: See GoRules
          type:
          - string
          - 'null'
        handicap:
          description: See GoRules
          type:
          - integer
          - 'null'
      description: A game's options. Each game takes only its own.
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
          description: From 0.
          minimum: 0
        column:
          type: integer
          description: From 0.
          minimum: 0
        option:
          description: The row, by name or else by index.
        state:
          description: The column, likewise.
        value:
          type: number
          format: double
          description: Its payoff.
    ScoreUnit:
      description: What a game's scores count.
      anyOf:
      - type: string
        enum:
        - win_distance
        - centipawns
        - seeds
        - points
      - type: string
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
          $ref: '#/components/schemas/Move'
          description: The move, in canonical form.
        move_detail:
          $ref: '#/components/schemas/MoveDetail'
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
          items:
            $ref: '#/components/schemas/Move'
          description: The move, and the best play after it as far as it is known.
        probabilities:
          oneOf:
          - $ref: '#/components/schemas/Probabilities'
            description: In backgammon, the mover's chances if the game is played out.
          - type: 'null'
        visits:
          type:
          - integer
          - 'null'
          format: int64
          description: With MCTS, the playouts that began with it.
          minimum: 0
    Search:
      type: object
      description: How to search one position.
      properties:
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`, `max_nodes` or a level below 10, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead. With MCTS, d stands for 8d² playouts.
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
          anyOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
          description: Default `auto`.
        book:
          type:
          - boolean
          - 'null'
          description: '`false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm and a level below 10.'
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
          description: Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10, it chooses among moves of equal value.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: The most threads to use; a server lends only idle workers. Default 1, or its `--threads`. `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
          maximum: 1024
          minimum: 1
        only:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: Search just these legal moves.
      examples:
      - time_ms: 200
    SearchRequest:
      type: object
      description: A position, and how to search it.
      properties:
        board:
          anyOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
          description: 'The board, in any of the game''s forms. Left out: the start position. It may be called `fen`.'
        observation:
          description: With hidden information, all that the side `to_move` knows, in place of `board`.
        to_move:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: The side to move on `board`. May be left out where the board settles it.
        rules:
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          description: The game's options.
        moves:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: 'Moves to play from `board` first: an array, or one string such as `e2e4 e7e5`.'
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
        mat:
          type:
          - string
          - 'null'
          description: 'Backgammon only, in place of `moves`: the text of a `.mat` file.'
        sgf:
          type:
          - string
          - 'null'
          description: 'Go only, in place of `board`, `rules` and `moves`: a game in SGF.'
        game_number:
          type:
          - integer
          - 'null'
          format: int32
          description: Which game of a file's text to read, from 1. It is needed where that holds several.
          maximum: 2147483647
          minimum: 1
        dice:
          anyOf:
          - $ref: '#/components/schemas/Dice'
          - type: 'null'
          description: 'Backgammon only: the roll to play, after any `moves`. A cube action has none.'
        cube:
          anyOf:
          - $ref: '#/components/schemas/Cube'
          - type: 'null'
          description: 'Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.'
        ko:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: 'Go only: the point of `board` where a ko may not be retaken at once.'
        passes:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Go only: the passes that led to `board`. Two have ended the game.'
          maximum: 2
          minimum: 0
        prisoners:
          anyOf:
          - $ref: '#/components/schemas/Prisoners'
          - type: 'null'
          description: 'Go only: the stones that each side has taken on the way to `board`.'
        dead:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: 'Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.'
          maxItems: 361
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`, `max_nodes` or a level below 10, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead. With MCTS, d stands for 8d² playouts.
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
          anyOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
          description: Default `auto`.
        book:
          type:
          - boolean
          - 'null'
          description: '`false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm and a level below 10.'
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
          description: Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10, it chooses among moves of equal value.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: The most threads to use; a server lends only idle workers. Default 1, or its `--threads`. `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
          maximum: 1024
          minimum: 1
        only:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: Search just these legal moves.
      examples:
      - board:
        - XX.
        - OO.
        - '...'
        to_move: X
        moves:
        - 6
    SeatView:
      type: object
      description: A side, and who plays it.
      required:
      - side
      - player
      properties:
        side:
          type: string
        player:
          $ref: '#/components/schemas/Player'
        id:
          type:
          - string
          - 'null'
          description: The id to give that person. Only the reply that creates the session has it.
    Seats:
      type: object
      additionalProperties:
        anyOf:
        - type: string
          enum:
          - human
          - engine
        - $ref: '#/components/schemas/Query'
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
          description: The id that was asked with. Whoever knows it has its rights.
        game:
          type: string
        engine:
          $ref: '#/components/schemas/EngineSettings'
        seats:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/SeatView'
          description: In a session with seats, who plays each side, in the order of the sides.
        spectator_id:
          type:
          - string
          - 'null'
          description: An id that may only read and follow. Only the reply that creates a session with seats has it.
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockView'
          - type: 'null'
        version:
          type: integer
          format: int64
          description: Rises with each change.
          minimum: 0
        position:
          $ref: '#/components/schemas/Position'
          description: With hidden information, its `board` is what this id's side observes.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: Empty if this id may not move now.
        legal_move_details:
          type: array
          items:
            $ref: '#/components/schemas/MoveDetail'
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
      type: object
      description: How to search, and how many moves to list.
      properties:
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`, `max_nodes` or a level below 10, the server's cap.
          minimum: 1
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: The most plies to look ahead. With MCTS, d stands for 8d² playouts.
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
          anyOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
          description: Default `auto`.
        book:
          type:
          - boolean
          - 'null'
          description: '`false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm and a level below 10.'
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
          description: Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10, it chooses among moves of equal value.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: The most threads to use; a server lends only idle workers. Default 1, or its `--threads`. `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
          maximum: 1024
          minimum: 1
        only:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Move'
            maxItems: 4096
          - type: string
          - type: 'null'
          description: Search just these legal moves.
        top:
          type:
          - integer
          - 'null'
          format: int64
          description: Keep only this many of the best moves.
          minimum: 1
      examples:
      - time_ms: 200
        top: 3
    SessionChange:
      type: object
      description: New settings for a session's engine, or a ruling on its finished game.
      properties:
        engine:
          anyOf:
          - $ref: '#/components/schemas/EngineSettings'
          - type: 'null'
          description: The fields to change. Those left out stay as they are.
        seats:
          type:
          - object
          - 'null'
          description: In a session with seats, the sides that change hands or settings.
          additionalProperties:
            anyOf:
            - type: string
              enum:
              - human
              - engine
            - $ref: '#/components/schemas/Query'
        dead:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: 'Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.'
          maxItems: 361
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: The session's version as last seen. If it has changed since, the reply is 409.
          minimum: 0
      examples:
      - engine:
          level: 3
    Side:
      description: One of the game's `sides`. On a grid, 1 is X, and 2 or -1 is O.
      anyOf:
      - type: string
      - type: integer
    SideSummary:
      type: object
      description: How well a side played.
      required:
      - side
      - accuracy
      - grades
      properties:
        side:
          type: string
          description: The side.
        accuracy:
          type:
          - number
          - 'null'
          format: double
          description: |-
            From 0 to 100. It halves with every blunder's worth in the root mean square of what its moves
            lost, leaving out those that are `unclear`. `null` if no move is left.
        grades:
          $ref: '#/components/schemas/GradeCounts'
          description: Its moves, by grade.
    State:
      description: Whether a game goes on.
      anyOf:
      - type: string
        enum:
        - in_progress
        - won
        - drawn
      - type: string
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
        winners:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Where each side has a payoff, those that won. `winner` is then `null` unless there is just one.
        results:
          type:
          - object
          - 'null'
          description: Those payoffs, by side, if the game was played to its end.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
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
        points:
          type:
          - integer
          - 'null'
          format: int32
          description: In backgammon with the cube, the points that the winner gets.
          minimum: 0
        next_rules:
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          description: In a backgammon match that goes on, the `rules` of its next game.
        margin:
          type:
          - number
          - 'null'
          format: double
          description: In Go, black's score less white's and komi.
        area:
          type:
          - object
          - 'null'
          description: In Go, each side's living stones and the empty points that only those reach.
          additionalProperties:
            type: integer
            format: int32
            minimum: 0
          propertyNames:
            type: string
    StoppedBy:
      description: Why a search ended.
      anyOf:
      - type: string
        enum:
        - solved
        - book
        - depth
        - nodes
        - time
        - game_over
      - type: string
    TicTacToeBoard:
      type: array
      description: The rows, top first, of X, O, and . for an empty cell
      items:
        type: string
      examples:
      - - '...'
        - '...'
        - '...'
    TicTacToeMove:
      type: integer
      description: A cell, counted row by row from 0 at the top left. A name such as h8 is read too
      minimum: 0
      examples:
      - 4
    TicTacToeMoveDetail:
      type: object
      description: Where the stone lands, counted from 0 at the top left
      required:
      - row
      - column
      properties:
        row:
          type: integer
          minimum: 0
        column:
          type: integer
          minimum: 0
      examples:
      - row: 1
        column: 1
    TicTacToeRules:
      type: object
      description: The size of the board, and what wins.
      properties:
        rows:
          type:
          - integer
          - 'null'
          format: int32
          description: By default those of `board`, or else 3 in tic-tac-toe and 15 in gomoku.
          maximum: 19
          minimum: 1
        columns:
          type:
          - integer
          - 'null'
          format: int32
          description: By default those of `board`, or else 3 in tic-tac-toe and 15 in gomoku.
          maximum: 19
          minimum: 1
        size:
          type:
          - integer
          - 'null'
          format: int32
          description: Both `rows` and `columns`, for a square board. Replies give those two instead.
          maximum: 19
          minimum: 1
        in_a_row:
          type:
          - integer
          - 'null'
          format: int32
          description: By default 3 in tic-tac-toe and 5 in gomoku.
          maximum: 19
          minimum: 1
        overline_wins:
          type:
          - boolean
          - 'null'
          description: Whether a line longer than `in_a_row` wins. By default it does.
      examples:
      - rows: 3
        columns: 3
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
          type: number
          format: double
          description: For MAX, who in a game is the side to move, and among several players the root's.
        values:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: With several players, what each gets at the end of the best line.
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
          description: The search that ran.
        tree:
          $ref: '#/components/schemas/TraceNode'
          description: The root.
        warnings:
          type: array
          items:
            type: string
          description: What in the request was not taken into account, as in a position.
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
      - own_value
      - bound
      - pruned
      - updates
      - children
      properties:
        name:
          type:
          - string
          - 'null'
          description: The caller's name for it, or the move that leads to it.
        kind:
          $ref: '#/components/schemas/NodeKind'
          description: Who chooses there.
        player:
          type:
          - integer
          - 'null'
          format: int32
          description: Which of several players that is, from 0.
          minimum: 0
        order:
          type:
          - integer
          - 'null'
          format: int32
          description: When the search entered it, from 0 at the root.
          minimum: 0
        alpha:
          type:
          - number
          - 'null'
          format: double
          description: What MAX was sure of on entering it; `null` for −∞.
        beta:
          type:
          - number
          - 'null'
          format: double
          description: What MIN was sure of on entering it; `null` for +∞.
        value:
          type:
          - number
          - 'null'
          format: double
          description: For MAX, who among several players is the root's.
        own_value:
          type:
          - number
          - 'null'
          format: double
          description: For whoever chooses there, as negamax has it. At a chance node it is `value`.
        values:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: With several players, what each gets at the leaf that `value` came from.
        bound:
          oneOf:
          - $ref: '#/components/schemas/Bound'
            description: Whether `value` is only a bound.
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
          oneOf:
          - $ref: '#/components/schemas/Move'
            description: In a game, the move that leads to it.
          - type: 'null'
        sketch:
          type:
          - array
          - 'null'
          items:
            type: string
          description: In a game with a small board, its rows as text.
        updates:
          type: array
          items:
            $ref: '#/components/schemas/Update'
          description: Its state after each child that the search entered.
        children:
          type: array
          items:
            $ref: '#/components/schemas/TraceNode'
          description: In a game, one for each legal move, in order.
    Tree:
      description: 'A node: a leaf''s value, an array of nodes that may begin with its name, or a TreeObject.'
      if:
        type: object
      then:
        $ref: '#/components/schemas/TreeObject'
    TreeObject:
      type: object
      description: A node of a tree, written as an object.
      properties:
        name:
          type:
          - string
          - 'null'
          description: What to call it.
        value:
          type:
          - number
          - 'null'
          description: 'For MAX: a leaf''s value, or an inner node''s estimate at the depth limit.'
        values:
          type:
          - array
          - 'null'
          items:
            type: number
          description: With several players, the same for each of them, in place of `value`.
          maxItems: 16
        player:
          type:
          - integer
          - 'null'
          format: int32
          description: With several players, who chooses there. By default 0 at the root, and then the next in turn.
          maximum: 15
          minimum: 0
        kind:
          type:
          - string
          - 'null'
          description: Who chooses there. By default the players alternate, skipping chance nodes.
          enum:
          - max
          - min
          - chance
          - null
        probability:
          type:
          - number
          - 'null'
          description: Below a chance node, how likely it is. If no child has one, all are as likely.
        children:
          type:
          - array
          - 'null'
          items: {}
          description: The nodes below it.
          maxItems: 200000
    TreeRequest:
      type: object
      description: A tree, and the textbook search to run on it.
      required:
      - tree
      properties:
        tree:
          $ref: '#/components/schemas/Tree'
          description: Its root.
        root:
          type:
          - string
          - 'null'
          description: 'Who chooses first: `max` (the default) or `min`.'
          enum:
          - max
          - min
          - null
        algorithm:
          type:
          - string
          - 'null'
          description: A textbook one. By default `alpha_beta`, or `expectiminimax` where there is chance, or `max_n` in a tree with a value for each player.
          enum:
          - minimax
          - negamax
          - first_win
          - alpha_beta
          - expectiminimax
          - max_n
          - paranoid
          - null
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
        classroom:
          type:
          - boolean
          - 'null'
          description: In a game without luck, whether to search with +1 for every win and −1 for every loss. An estimate e then shows as e / (|e| + 100).
        worksheet:
          type:
          - boolean
          - 'null'
          description: Whether the picture is to show the leaves alone, with blanks to fill in. Nothing is cut then.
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
    Update:
      type: object
      description: A node's state after one of its children has returned.
      required:
      - child
      - value
      - alpha
      - beta
      properties:
        child:
          type: integer
          description: That child's index.
          minimum: 0
        value:
          type: number
          format: double
          description: 'For MAX: the value of the best child so far, or at a chance node the weighted sum so far.'
        alpha:
          type:
          - number
          - 'null'
          format: double
          description: '`null` for −∞, and in a search that has no α.'
        beta:
          type:
          - number
          - 'null'
          format: double
          description: '`null` for +∞, and in a search that has no β.'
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
x-games:
  tic-tac-toe:
    example:
      board:
      - XX.
      - OO.
      - '...'
      to_move: X
    format: json
  gomoku:
    example:
      moves:
      - 112
      - 97
      - 113
      - 98
      - 114
      - 82
    format: json
  connect-four:
    example:
      sequence: '445566'
    format: json
  kalah:
    example:
      rules:
        pits: 4
        seeds: 3
    format: json
  mancala:
    example:
      rules:
        pits: 4
        seeds: 3
    format: json
  chess:
    example:
      board: 6nr/5Ppk/6pp/8/8/8/8/K7 w - - 0 1
    format: pgn
  backgammon:
    example:
      dice:
      - 3
      - 1
      depth: 2
    format: json
  go:
    example:
      moves:
      - E5
      - E4
      - D4
      - F5
      - F4
      - E6
    format: sgf
