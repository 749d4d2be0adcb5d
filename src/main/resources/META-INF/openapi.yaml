openapi: 3.0.3
info:
  title: Sentin8 Cron
  version: 0.4.0
  description: >-
    Services register schedules, and are called back on time. Every call on tenant data names its environment as
    `target_env_id`, in the query or in the body. An unknown field is an error. A body may be 16 MiB at most,
    and one that arrives too slowly gets 408.
servers:
  - url: /
security:
  - bearer: []
paths:
  /v1/schedules:
    parameters:
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: createSchedule
      summary: Register a schedule (cron.write)
      description: Safe to repeat. The same name with another definition gets 409.
      requestBody:
        $ref: '#/components/requestBodies/Definition'
      responses:
        '200': {$ref: '#/components/responses/Schedule'}
        '201': {$ref: '#/components/responses/Schedule'}
        default: {$ref: '#/components/responses/Problem'}
      callbacks:
        run:
          '{$request.body#/target_config/base_url}{$request.body#/target_config/internal_path}':
            post:
              operationId: runCallback
              summary: The request that the owner gets for each attempt at a job
              description: >-
                Delivery is at least once, so an owner dedupes on the key. The body is the same on every attempt and
                replay. A schedule that names a queue has no callback.
              security:
                - callbackBearer: []
              parameters:
                - {name: Idempotency-Key, in: header, required: true, description: 'The body''s `idempotency_key`, in double quotes.', schema: {type: string}}
                - {name: Cron-Job-Id, in: header, required: true, description: The current job., schema: {type: string, format: uuid}}
                - {name: Cron-Attempt, in: header, required: true, schema: {type: integer, minimum: 1}}
                - {name: traceparent, in: header, required: true, description: A W3C trace context., schema: {type: string}}
              requestBody:
                required: true
                content:
                  application/json:
                    schema: {$ref: '#/components/schemas/Callback'}
              responses:
                2XX: {description: The job is done.}
                default: {description: 'The attempt has failed, and is repeated while the job has retries left.'}
    get:
      operationId: listSchedules
      summary: List schedules (cron.read)
      parameters:
        - {name: sort, in: query, description: '`next_run_at` leaves out those with no next fire.', schema: {type: string, enum: [name, name_desc, newest, next_run_at], default: name}}
        - $ref: '#/components/parameters/SearchFilter'
        - $ref: '#/components/parameters/StatusFilter'
        - $ref: '#/components/parameters/TypeFilter'
        - $ref: '#/components/parameters/NameFilter'
        - $ref: '#/components/parameters/LabelFilter'
        - $ref: '#/components/parameters/TargetFilter'
        - $ref: '#/components/parameters/QueueFilter'
        - $ref: '#/components/parameters/OverdueFilter'
        - $ref: '#/components/parameters/StrandedFilter'
        - $ref: '#/components/parameters/ExpressionFilter'
        - $ref: '#/components/parameters/ZoneFilter'
        - $ref: '#/components/parameters/IntervalFilter'
        - $ref: '#/components/parameters/LiveFilter'
        - $ref: '#/components/parameters/PauseReason'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200': {$ref: '#/components/responses/Schedules'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/schedules/batch:
    parameters:
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: createSchedules
      summary: Register many schedules, all or none (cron.write)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [schedules]
              properties:
                schedules: {type: array, maxItems: 1000, items: {$ref: '#/components/schemas/Definition'}}
      responses:
        '200': {$ref: '#/components/responses/Schedules'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/schedules/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    get:
      operationId: getSchedule
      summary: Read a schedule, deleted or not (cron.read)
      responses:
        '200': {$ref: '#/components/responses/Schedule'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: changeSchedule
      summary: Change, pause or resume a schedule (cron.write)
      description: 'A JSON merge patch of the definition. `{"status": "paused"}` pauses, and `"active"` resumes.'
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema: {$ref: '#/components/schemas/DefinitionFields'}
          application/json:
            schema: {$ref: '#/components/schemas/DefinitionFields'}
      responses:
        '200': {$ref: '#/components/responses/Schedule'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteSchedule
      summary: Delete a schedule and cancel its waiting jobs (cron.write)
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      responses:
        '204': {description: Deleted.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/schedules/{id}/run:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: runSchedule
      summary: Run a schedule now (cron.write)
      parameters:
        - $ref: '#/components/parameters/IfMatch'
        - {name: Idempotency-Key, in: header, description: A repeat answers the first job., schema: {type: string, maxLength: 255}}
      responses:
        '202': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/schedules/pause:
    post:
      operationId: pauseSchedules
      summary: Pause the active schedules that match, up to 10,000 (cron.admin)
      description: Each field may be in the query or in the body.
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/SearchFilter'
        - $ref: '#/components/parameters/StatusFilter'
        - $ref: '#/components/parameters/TypeFilter'
        - $ref: '#/components/parameters/NameFilter'
        - $ref: '#/components/parameters/LabelFilter'
        - $ref: '#/components/parameters/TargetFilter'
        - $ref: '#/components/parameters/QueueFilter'
        - $ref: '#/components/parameters/OverdueFilter'
        - $ref: '#/components/parameters/StrandedFilter'
        - $ref: '#/components/parameters/ExpressionFilter'
        - $ref: '#/components/parameters/ZoneFilter'
        - $ref: '#/components/parameters/IntervalFilter'
        - $ref: '#/components/parameters/LiveFilter'
        - $ref: '#/components/parameters/PauseReason'
        - $ref: '#/components/parameters/All'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BulkPause'}
      responses:
        '200':
          description: What was paused.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Matches'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/schedules/resume:
    post:
      operationId: resumeSchedules
      summary: Resume the paused schedules that match, up to 10,000 (cron.admin)
      description: Each field may be in the query or in the body.
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/SearchFilter'
        - $ref: '#/components/parameters/StatusFilter'
        - $ref: '#/components/parameters/TypeFilter'
        - $ref: '#/components/parameters/NameFilter'
        - $ref: '#/components/parameters/LabelFilter'
        - $ref: '#/components/parameters/TargetFilter'
        - $ref: '#/components/parameters/QueueFilter'
        - $ref: '#/components/parameters/OverdueFilter'
        - $ref: '#/components/parameters/StrandedFilter'
        - $ref: '#/components/parameters/ExpressionFilter'
        - $ref: '#/components/parameters/ZoneFilter'
        - $ref: '#/components/parameters/IntervalFilter'
        - $ref: '#/components/parameters/LiveFilter'
        - $ref: '#/components/parameters/PauseReason'
        - $ref: '#/components/parameters/All'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DryRun'}
      responses:
        '200':
          description: What was resumed.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Matches'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/schedules/{id}/explain:
    get:
      operationId: explain
      summary: Say whether it ran at an instant, and if not, why (cron.read)
      parameters:
        - $ref: '#/components/parameters/Id'
        - $ref: '#/components/parameters/Environment'
        - {name: at, in: query, required: true, schema: {type: string, format: date-time}}
        - {name: timezone, in: query, description: 'The zone of the times in the explanation. Without it, they are RFC 3339 in UTC.', schema: {type: string}}
      responses:
        '200':
          description: What became of the instant.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Explanation'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/schedules/{id}/backfill:
    post:
      operationId: backfill
      summary: Run up to 1,000 skipped slots, in order, once each (cron.admin)
      description: Each field may be in the query or in the body.
      parameters:
        - $ref: '#/components/parameters/Id'
        - $ref: '#/components/parameters/Environment'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Backfill'}
      responses:
        '200':
          description: The slots that got a job.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Backfilled'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/apply:
    post:
      operationId: apply
      summary: Make the schedules under a prefix match a list (cron.write)
      parameters:
        - $ref: '#/components/parameters/Environment'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Apply'}
      responses:
        '200':
          description: The difference.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Difference'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/forecast:
    get:
      operationId: forecast
      summary: Count the fires of the next 24 hours (cron.read)
      parameters:
        - $ref: '#/components/parameters/Environment'
        - {name: target, in: query, description: 'A target''s name, or `queue:` and a queue''s.', schema: {type: string}}
      responses:
        '200':
          description: Fires by target and minute.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Forecast'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/preview:
    post:
      operationId: preview
      summary: Say when timing fields would fire (cron.read)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: '#/components/schemas/Timing'
                - type: object
                  properties:
                    after: {type: string, format: date-time, description: 'Default: now.'}
                    count: {type: integer, minimum: 1, maximum: 1000, default: 5}
      responses:
        '200':
          description: The timing in words, and its next fires.
          content:
            application/json:
              schema:
                type: object
                properties:
                  description: {type: string}
                  fires:
                    type: array
                    items:
                      type: object
                      properties:
                        at: {type: string, format: date-time}
                        local: {type: string, format: date-time}
                        note: {type: string, nullable: true, description: What a clock change did to this fire.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs:
    get:
      operationId: listJobs
      summary: List jobs and skipped slots, newest first (cron.read)
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/ScheduleName'
        - $ref: '#/components/parameters/ScheduleId'
        - {name: status, in: query, schema: {$ref: '#/components/schemas/JobStatus'}}
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of jobs.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Job'}}
                  next_cursor: {type: string, nullable: true}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    get:
      operationId: getJob
      summary: Read a job with its attempts (cron.read)
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/{id}/retry:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: retryJob
      summary: Replay a failed job, and remove its dead letter (cron.admin)
      responses:
        '202': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/{id}/cancel:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: cancelJob
      summary: Cancel a job; an attempt under way ends first (cron.admin)
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/{id}/complete:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: completeJob
      summary: Complete a leased job (cron.worker)
      description: A stale token gets 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [lease_token]
              properties:
                lease_token: {type: string}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/{id}/fail:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: failJob
      summary: Fail the attempt at a leased job (cron.worker)
      description: A stale token gets 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [lease_token]
              properties:
                lease_token: {type: string}
                error: {type: string, description: The first 4 KiB are kept.}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/jobs/{id}/extend:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: extendJob
      summary: Extend a lease, counting from now (cron.worker)
      description: A stale token gets 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [lease_token]
              properties:
                lease_token: {type: string}
                lease_ms: {$ref: '#/components/schemas/LeaseLength'}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/queues:
    get:
      operationId: listQueues
      summary: List the queues that schedules name (cron.read)
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of queues.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Queue'}}
                  next_cursor: {type: string, nullable: true}
        default: {$ref: '#/components/responses/Problem'}
  /v1/queues/{queue}/lease:
    parameters:
      - {name: queue, in: path, required: true, schema: {$ref: '#/components/schemas/Name'}}
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: leaseJobs
      summary: Lease due jobs, waiting for one if asked to (cron.worker)
      description: It first completes the jobs in `complete`, which spares a busy worker every second call.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                max: {type: integer, minimum: 1, maximum: 1000, default: 1}
                lease_ms: {$ref: '#/components/schemas/LeaseLength'}
                wait_ms: {type: integer, minimum: 0, maximum: 60000, default: 0}
                complete: {$ref: '#/components/schemas/FinishedJobs'}
      responses:
        '200':
          description: The leased jobs; none if the wait ran out.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/LeasedJob'}}
                  stale:
                    description: If the request had `complete`, the ids of those jobs whose tokens were stale.
                    type: array
                    items: {type: string, format: uuid}
        default: {$ref: '#/components/responses/Problem'}
  /v1/queues/{queue}/complete:
    parameters:
      - {name: queue, in: path, required: true, schema: {$ref: '#/components/schemas/Name'}}
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: completeJobs
      summary: Complete many leased jobs (cron.worker)
      description: A 409 lists the stale tokens; the other jobs are completed all the same.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [jobs]
              properties:
                jobs: {$ref: '#/components/schemas/FinishedJobs'}
      responses:
        '200':
          description: All were completed.
          content:
            application/json:
              schema:
                type: object
                properties:
                  completed: {type: integer}
        default: {$ref: '#/components/responses/Problem'}
  /v1/dlq:
    get:
      operationId: listDeadLetters
      summary: List dead letters, newest first (cron.read)
      parameters:
        - {name: target, in: query, description: 'A target''s name, or `queue:` and a queue''s.', schema: {type: string}}
        - {name: reason, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/ScheduleName'
        - $ref: '#/components/parameters/ScheduleId'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of dead letters.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/DeadLetter'}}
                  next_cursor: {type: string, nullable: true}
        default: {$ref: '#/components/responses/Problem'}
  /v1/dlq/republish:
    post:
      operationId: republishDeadLetters
      summary: Begin to republish the dead letters that match (cron.admin)
      description: Each field may be in the query or in the body.
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/All'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LetterTaskRequest'}
      responses:
        '200':
          description: The count of a dry run.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Matches'}
        '202':
          description: The task.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LetterTask'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/dlq/discard:
    post:
      operationId: discardDeadLetters
      summary: Begin to discard the dead letters that match (cron.admin)
      description: Each field may be in the query or in the body.
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/All'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LetterTaskRequest'}
      responses:
        '200':
          description: The count of a dry run.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Matches'}
        '202':
          description: The task.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LetterTask'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/dlq/tasks:
    get:
      operationId: listLetterTasks
      summary: List the tasks on dead letters, newest first (cron.read)
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of tasks.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LetterTasks'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/dlq/tasks/{id}:
    delete:
      operationId: cancelLetterTask
      summary: Stop a task (cron.admin)
      parameters:
        - $ref: '#/components/parameters/Id'
        - $ref: '#/components/parameters/Environment'
      responses:
        '204':
          description: Stopped.
        default: {$ref: '#/components/responses/Problem'}
  /v1/dlq/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    delete:
      operationId: discardDeadLetter
      summary: Discard a dead letter (cron.admin)
      responses:
        '204': {description: Discarded.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/dlq/{id}/republish:
    parameters:
      - $ref: '#/components/parameters/Id'
      - $ref: '#/components/parameters/Environment'
    post:
      operationId: republishDeadLetter
      summary: Replay a dead letter's job, under the same key (cron.admin)
      responses:
        '202': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/targets:
    get:
      operationId: listTargets
      summary: List targets by name (cron.read)
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of targets.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Target'}}
                  next_cursor: {type: string, nullable: true}
        default: {$ref: '#/components/responses/Problem'}
  /v1/targets/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {$ref: '#/components/schemas/Name'}}
      - $ref: '#/components/parameters/Environment'
    put:
      operationId: putTarget
      summary: Register or replace a target (cron.platform)
      parameters:
        - $ref: '#/components/parameters/IfMatch'
        - {name: force, in: query, description: Replace it even if that strands schedules. It may be in the body instead., schema: {type: boolean}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Target'}
      responses:
        '200': {$ref: '#/components/responses/Target'}
        '201': {$ref: '#/components/responses/Target'}
        '409':
          description: The new prefix would leave schedules with no target, and `force` is not set. The detail has their count.
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: getTarget
      summary: Read a target (cron.read)
      responses:
        '200': {$ref: '#/components/responses/Target'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteTarget
      summary: Delete a target; 409 while schedules use it (cron.platform)
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      responses:
        '204': {description: Deleted.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/events:
    get:
      operationId: readEvents
      summary: Follow the event feed, oldest first (cron.read)
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/Cursor'
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 1000}}
      responses:
        '200':
          description: The next events. There is always a cursor.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Event'}}
                  next_cursor: {type: string}
        '410':
          description: The cursor is older than retention, so events after it are gone.
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/ExpiredCursor'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/audit:
    get:
      operationId: readAudit
      summary: Read the audit journal, newest first (cron.admin)
      parameters:
        - $ref: '#/components/parameters/Environment'
        - $ref: '#/components/parameters/ScheduleName'
        - $ref: '#/components/parameters/ScheduleId'
        - {name: actor, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of the journal.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/AuditEntry'}}
                  next_cursor: {type: string, nullable: true}
        default: {$ref: '#/components/responses/Problem'}
  /v1/me:
    get:
      operationId: me
      summary: Say who the caller is, and what it may do
      responses:
        '200':
          description: The caller.
          content:
            application/json:
              schema:
                type: object
                properties:
                  actor: {type: string, description: The name that the audit journal gives.}
                  grants: {type: array, items: {type: string, example: 'cron.write:prod'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tick:
    post:
      operationId: tick
      summary: Do all that is due, and wait for its callbacks (cron.platform)
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                now: {type: string, format: date-time, description: Moves time on. Only under `local --clock`.}
      responses:
        '200':
          description: What the pass did.
          content:
            application/json:
              schema:
                type: object
                properties:
                  enqueued: {type: integer, description: Jobs made for due slots.}
                  errors: {type: integer, description: Schedules that could not be advanced; the log has the cause.}
                  now: {type: string, format: date-time}
        default: {$ref: '#/components/responses/Problem'}
  /v1/health:
    get:
      operationId: health
      summary: This node's health; with a token and an environment, also counts and lag
      security:
        - {}
        - bearer: []
      parameters:
        - $ref: '#/components/parameters/Environment'
      responses:
        '200': {$ref: '#/components/responses/Health'}
        '503':
          description: The node's health while it is down, or a problem while it stops.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        default: {$ref: '#/components/responses/Problem'}
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: 'The claim `groups` holds grants, such as `cron.write:prod`.'
    callbackBearer:
      type: http
      scheme: bearer
      description: What a callback carries, a token for the target's audience. The issuer signs it, or else the node's own key.
  parameters:
    Environment:
      name: target_env_id
      in: query
      description: The tenant. Required, unless the body has it.
      schema: {type: string, pattern: '^[A-Za-z0-9._-]{1,64}$'}
    Id: {name: id, in: path, required: true, schema: {type: string, format: uuid}}
    ScheduleName: {name: schedule_name, in: query, description: 'The whole name. Deleted schedules that had it count too.', schema: {$ref: '#/components/schemas/Name'}}
    ScheduleId: {name: schedule_id, in: query, schema: {type: string, format: uuid}}
    From: {name: from, in: query, description: Inclusive., schema: {type: string, format: date-time}}
    To: {name: to, in: query, description: Inclusive., schema: {type: string, format: date-time}}
    Cursor: {name: cursor, in: query, description: The last page's `next_cursor`., schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 100}}
    StatusFilter: {name: status, in: query, description: 'Without it, all but the deleted.', schema: {$ref: '#/components/schemas/ScheduleStatus'}}
    TypeFilter: {name: schedule_type, in: query, schema: {$ref: '#/components/schemas/ScheduleType'}}
    SearchFilter: {name: search, in: query, description: Any part of the name., schema: {type: string}}
    NameFilter: {name: name, in: query, description: A prefix., schema: {type: string}}
    LabelFilter: {name: label, in: query, description: '`key=value`; all must match.', schema: {type: array, items: {type: string}}}
    TargetFilter: {name: target, in: query, description: A target's name., schema: {type: string}}
    QueueFilter: {name: queue, in: query, schema: {$ref: '#/components/schemas/Name'}}
    OverdueFilter: {name: overdue, in: query, schema: {type: boolean}}
    StrandedFilter: {name: stranded, in: query, description: Whether no target covers the schedule's URL., schema: {type: boolean}}
    All: {name: all, in: query, description: 'Needed when there is no filter, or the answer is 400.', schema: {type: boolean}}
    ExpressionFilter: {name: cron_expression, in: query, schema: {type: string}}
    ZoneFilter: {name: timezone, in: query, description: Of a cron schedule., schema: {type: string}}
    LiveFilter:
      name: live_at
      in: query
      description: Those that are neither paused nor out of their bounds in the minute from this instant. A one-shot must fire in it.
      schema: {type: string, format: date-time}
    IntervalFilter: {name: interval_ms, in: query, schema: {type: integer, format: int64}}
    PauseReason: {name: pause_reason, in: query, description: 'A filter; to a bulk pause, the reason to give.', schema: {type: string}}
    IfMatch: {name: If-Match, in: header, description: The ETag that was read; 412 if it has changed., schema: {type: string}}
  requestBodies:
    Definition:
      required: true
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Definition'}
  responses:
    Problem:
      description: An RFC 9457 problem. A 503 has Retry-After.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Schedule:
      description: The schedule.
      headers:
        ETag: {description: Firing does not move it., schema: {type: string}}
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Schedule'}
    Schedules:
      description: Schedules.
      content:
        application/json:
          schema:
            type: object
            properties:
              items: {type: array, items: {$ref: '#/components/schemas/Schedule'}}
              next_cursor: {type: string, nullable: true}
    Job:
      description: The job.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Job'}
    Target:
      description: The target.
      headers:
        ETag: {description: An outage does not move it., schema: {type: string}}
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Target'}
    Health:
      description: The node's health.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Health'}
  schemas:
    Name: {type: string, pattern: '^[a-z0-9._-]{1,64}$'}
    ScheduleType: {type: string, enum: [cron, one_shot, interval]}
    ScheduleStatus: {type: string, enum: [active, paused, finished, deleted]}
    JobStatus: {type: string, enum: [queued, pending, running, completed, failed, cancelled, skipped]}
    Timing:
      type: object
      properties:
        schedule_type: {$ref: '#/components/schemas/ScheduleType'}
        cron_expression: {type: string, example: 30 2 * * *}
        timezone: {type: string, description: 'An IANA name. Default: UTC.', example: Europe/Berlin}
        run_at: {type: string, format: date-time}
        interval_ms: {type: integer, format: int64, minimum: 1000, maximum: 31536000000}
        starts_at: {type: string, format: date-time, nullable: true}
        ends_at: {type: string, format: date-time, nullable: true}
    DefinitionFields:
      allOf:
        - $ref: '#/components/schemas/Timing'
        - type: object
          properties:
            name: {$ref: '#/components/schemas/Name'}
            description: {type: string, maxLength: 4096, nullable: true}
            labels: {type: object, maxProperties: 16, additionalProperties: {type: string, maxLength: 256}}
            target_config:
              type: object
              description: Either `base_url` and `internal_path`, or `queue` and `job_type`.
              properties:
                queue: {$ref: '#/components/schemas/Name'}
                job_type: {type: string, minLength: 1, maxLength: 128}
                base_url: {type: string, example: 'https://billing.internal'}
                internal_path: {type: string, description: 'Default: /schedules/run.'}
            payload: {nullable: true, description: 'Any JSON, up to 1 MiB and 32 deep.'}
            max_retries: {type: integer, minimum: 0, maximum: 100, description: 'Default: 3.'}
            retry_base_ms: {type: integer, format: int64, minimum: 100, description: 'Default: 60,000.'}
            retry_cap_ms: {type: integer, format: int64, minimum: 100, description: 'Default: 3,600,000.'}
            timeout_ms: {type: integer, minimum: 1, maximum: 3600000, description: 'Default: 30,000.'}
            overlap: {type: string, enum: [skip, queue, allow], description: 'Default: skip; for a queue, allow.'}
            jitter_ms: {type: integer, minimum: 0, maximum: 86400000, description: 'Default: 0.'}
            max_lateness_ms: {type: integer, format: int64, minimum: 1, nullable: true}
            success_deadline_ms: {type: integer, format: int64, minimum: 1, nullable: true}
            status: {$ref: '#/components/schemas/ScheduleStatus'}
            pause_reason: {type: string, maxLength: 1024, nullable: true}
            resume_at: {type: string, format: date-time, nullable: true}
    Definition:
      allOf:
        - $ref: '#/components/schemas/DefinitionFields'
        - {type: object, required: [name, target_config]}
    Schedule:
      allOf:
        - $ref: '#/components/schemas/Definition'
        - type: object
          properties:
            id: {type: string, format: uuid}
            target_env_id: {type: string}
            next_run_at: {type: string, format: date-time, nullable: true}
            last_run_at: {type: string, format: date-time, nullable: true}
            last_success_at: {type: string, format: date-time, nullable: true}
            retry_count: {type: integer}
            overdue: {type: boolean, description: A slot has had no success for success_deadline_ms.}
            version: {type: integer, format: int64}
            created_at: {type: string, format: date-time}
            updated_at: {type: string, format: date-time}
    Job:
      # It names no type, so that an explanation's `job` can be null: `nullable` does not reach into an `allOf`.
      properties:
        id: {type: string, format: uuid}
        target_env_id: {type: string}
        schedule_id: {type: string, format: uuid}
        schedule_name: {type: string}
        status: {$ref: '#/components/schemas/JobStatus'}
        trigger: {type: string, enum: [schedule, manual, replay]}
        backfill: {type: boolean, description: A manual run of a skipped slot.}
        scheduled_for: {type: string, format: date-time}
        idempotency_key: {type: string}
        replay_of: {type: string, format: uuid, nullable: true}
        retry_count: {type: integer}
        next_attempt_at: {type: string, format: date-time, nullable: true}
        held: {type: boolean, description: It waits for its schedule's pause to end.}
        cancel_requested: {type: boolean, description: A cancel waits for the attempt to end.}
        reason: {type: string, nullable: true, description: 'Why the last attempt failed, or why it was skipped or cancelled.'}
        attempts: {type: array, items: {$ref: '#/components/schemas/Attempt'}}
        lease_expires_at: {type: string, format: date-time, nullable: true, description: In answers to workers.}
        skipped_count: {type: integer, format: int64}
        skipped_from: {type: string, format: date-time}
        skipped_to: {type: string, format: date-time}
    LeaseLength: {type: integer, minimum: 1, maximum: 86400000, description: "Default: the schedule's timeout_ms."}
    FinishedJobs:
      type: array
      maxItems: 1000
      items:
        type: object
        required: [id, lease_token]
        properties:
          id: {type: string, format: uuid}
          lease_token: {type: string}
    LeasedJob:
      type: object
      properties:
        id: {type: string, format: uuid, description: The current job.}
        job_type: {type: string}
        attempt: {type: integer}
        lease_token: {type: string}
        lease_expires_at: {type: string, format: date-time}
        idempotency_key: {type: string}
        schedule_id: {type: string, format: uuid}
        schedule_name: {type: string}
        job_id: {type: string, format: uuid, description: 'In a replay, the first job.'}
        target_env_id: {type: string}
        scheduled_for: {type: string, format: date-time}
        trigger: {type: string}
        payload: {nullable: true}
    Callback:
      type: object
      required: [idempotency_key, schedule_id, schedule_name, job_id, target_env_id, scheduled_for, trigger, payload]
      properties:
        idempotency_key: {type: string}
        schedule_id: {type: string, format: uuid}
        schedule_name: {type: string}
        job_id: {type: string, format: uuid, description: 'In a replay, the first job.'}
        target_env_id: {type: string}
        scheduled_for: {type: string, format: date-time}
        trigger: {type: string, enum: [schedule, manual], description: 'In a replay, that of the first job.'}
        payload: {nullable: true, description: The schedule's payload.}
    Queue:
      type: object
      properties:
        name: {type: string}
        pending_jobs: {type: integer, format: int64, description: 'Those that a worker can lease, now or once they are due.'}
        held_jobs: {type: integer, format: int64, description: Those that wait for a pause to end.}
        queued_jobs: {type: integer, format: int64, description: Those that wait behind an earlier job of their schedule.}
        running_jobs: {type: integer, format: int64}
        next_due_at: {type: string, format: date-time, nullable: true}
    Attempt:
      type: object
      properties:
        started_at: {type: string, format: date-time}
        duration_ms: {type: integer, format: int64, nullable: true}
        http_status: {type: integer, nullable: true}
        reason: {type: string, nullable: true}
        detail: {type: string, nullable: true}
        response_body: {type: string, description: 'On failure alone: the first 4 KiB, less the bearer.'}
    DeadLetter:
      type: object
      properties:
        id: {type: string, format: uuid}
        target_env_id: {type: string}
        job_id: {type: string, format: uuid}
        schedule_id: {type: string, format: uuid}
        schedule_name: {type: string}
        scheduled_for: {type: string, format: date-time}
        target: {type: string, nullable: true}
        reason: {type: string}
        created_at: {type: string, format: date-time}
    Target:
      type: object
      required: [url_prefix]
      properties:
        name: {type: string, readOnly: true}
        target_env_id: {type: string}
        url_prefix: {type: string, example: 'https://billing.internal'}
        audience: {type: string, description: 'Default: the origin of url_prefix.'}
        scope: {type: string, nullable: true}
        max_concurrency: {type: integer, minimum: 1, maximum: 10000, default: 64, description: For each node.}
        rate_per_second: {type: number, minimum: 0.001, maximum: 1000000, nullable: true, description: For each node.}
        hold_when_down: {type: boolean, default: false}
        force: {type: boolean, writeOnly: true, description: Replace it even if that strands schedules.}
        down_since: {type: string, format: date-time, nullable: true, readOnly: true}
        created_at: {type: string, format: date-time, readOnly: true}
        updated_at: {type: string, format: date-time, readOnly: true}
    Event:
      type: object
      description: A CloudEvent 1.0.
      properties:
        specversion: {type: string}
        id: {type: string, format: uuid}
        source: {type: string}
        type: {type: string, example: 'sentin8:cron:schedule:completed'}
        subject: {type: string, format: uuid, description: The schedule's id.}
        time: {type: string, format: date-time}
        datacontenttype: {type: string}
        data: {type: object}
    AuditEntry:
      type: object
      properties:
        id: {type: string, format: uuid}
        target_env_id: {type: string}
        at: {type: string, format: date-time}
        actor: {type: string}
        action: {type: string, example: 'schedule:paused'}
        subject: {type: string}
        schedule_id: {type: string, format: uuid, nullable: true}
        before: {type: object, nullable: true}
        after: {type: object, nullable: true}
    Health:
      type: object
      properties:
        status: {type: string, enum: [up, down]}
        causes: {type: array, items: {type: string}, description: Why the node is down.}
        warnings: {type: array, items: {type: string}, description: What needs attention but does not take the node down.}
        database: {type: string, enum: [up, down, read_only]}
        token_service: {type: string, enum: [not_configured, up, down, refusing]}
        zone_data: {type: string, example: 2025a}
        ticker:
          type: object
          properties:
            enabled: {type: boolean}
            alive: {type: boolean}
            last_tick_at: {type: string, format: date-time, nullable: true}
        target_env_id: {type: string}
        counts: {type: object, additionalProperties: {type: integer, format: int64}}
        lag_ms: {type: integer, format: int64}
    Instants: {type: array, items: {type: string, format: date-time}}
    Names: {type: array, items: {$ref: '#/components/schemas/Name'}}
    All: {type: boolean, description: 'Needed when there is no filter, or the answer is 400.'}
    PlanToken:
      type: string
      description: >-
        A dry run answers it. The real call with it changes exactly what the dry run showed. If it cannot, it changes
        nothing, and gets 409 with the new `plan`.
    DryRun:
      type: object
      properties:
        all: {$ref: '#/components/schemas/All'}
        dry_run: {type: boolean, default: false}
        plan_token: {$ref: '#/components/schemas/PlanToken'}
    BulkPause:
      type: object
      properties:
        all: {$ref: '#/components/schemas/All'}
        dry_run: {type: boolean, default: false}
        plan_token: {$ref: '#/components/schemas/PlanToken'}
        pause_reason: {type: string, maxLength: 1024}
        resume_at: {type: string, format: date-time}
    Matches:
      type: object
      properties:
        dry_run: {type: boolean}
        plan_token: {$ref: '#/components/schemas/PlanToken'}
        count: {type: integer, format: int64}
        names: {type: array, items: {type: string}, description: The first 100 schedules.}
        pause_reasons:
          type: array
          description: The 20 most common reasons of the pauses that a resume lifts.
          items: {type: object, properties: {reason: {type: string, nullable: true}, count: {type: integer, format: int64}}}
        passed_over: {type: integer, description: Schedules that someone else changed while the call was under way.}
    Explanation:
      type: object
      properties:
        schedule_id: {type: string, format: uuid}
        at: {type: string, format: date-time}
        slot: {type: string, format: date-time, nullable: true}
        outcome:
          type: string
          enum: [ran, open, held, failed, cancelled, overlap, missed, too_late, paused, no_slot, not_created, deleted, out_of_bounds, history_expired]
        explanation: {type: string}
        # Tools that merge an `allOf` take `nullable` from its members alone.
        job: {type: object, nullable: true, allOf: [{$ref: '#/components/schemas/Job'}, {nullable: true}]}
        blocking_job: {type: object, nullable: true, allOf: [{$ref: '#/components/schemas/Job'}, {nullable: true}]}
    Backfill:
      type: object
      required: [from, to]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        dry_run: {type: boolean, default: false}
        plan_token: {$ref: '#/components/schemas/PlanToken'}
    Backfilled:
      type: object
      properties:
        dry_run: {type: boolean}
        plan_token: {$ref: '#/components/schemas/PlanToken'}
        count: {type: integer}
        slots: {$ref: '#/components/schemas/Instants'}
    Apply:
      type: object
      required: [prefix, schedules]
      properties:
        prefix: {type: string, example: billing.}
        schedules: {type: array, maxItems: 1000, items: {$ref: '#/components/schemas/Definition'}}
        prune: {type: boolean, default: false}
        force: {type: boolean, default: false, description: 'Needed to prune all, or more than 10.'}
        dry_run: {type: boolean, default: false}
        plan_token: {$ref: '#/components/schemas/PlanToken'}
    Difference:
      type: object
      properties:
        dry_run: {type: boolean}
        plan_token: {$ref: '#/components/schemas/PlanToken'}
        created: {$ref: '#/components/schemas/Names'}
        updated: {$ref: '#/components/schemas/Names'}
        deleted: {$ref: '#/components/schemas/Names'}
        unchanged: {$ref: '#/components/schemas/Names'}
        kept_paused: {$ref: '#/components/schemas/Names'}
        changes:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              action: {type: string, enum: [created, updated, deleted]}
              fields:
                type: array
                items:
                  type: object
                  properties:
                    field: {type: string}
                    old: {nullable: true}
                    new: {nullable: true}
                    excerpt:
                      type: object
                      description: For a payload that is shown as its size, the place where it differs.
                      properties: {path: {type: string}, before: {type: string}, after: {type: string}}
              old_next_fires: {$ref: '#/components/schemas/Instants'}
              next_fires: {$ref: '#/components/schemas/Instants'}
    LetterTaskRequest:
      type: object
      properties:
        all: {$ref: '#/components/schemas/All'}
        target: {type: string, nullable: true}
        schedule_name: {$ref: '#/components/schemas/Name'}
        schedule_id: {type: string, format: uuid, nullable: true}
        reason: {type: string, nullable: true}
        from: {type: string, format: date-time, nullable: true, description: On when a letter was made.}
        to: {type: string, format: date-time}
        latest_only: {type: boolean, default: false, description: Only each schedule's newest match.}
        rate_per_second: {type: number, minimum: 0.001, maximum: 1000000, nullable: true}
        dry_run: {type: boolean, default: false}
        plan_token: {$ref: '#/components/schemas/PlanToken'}
    LetterTask:
      allOf:
        - $ref: '#/components/schemas/LetterTaskRequest'
        - type: object
          properties:
            id: {type: string, format: uuid}
            action: {type: string, enum: [republish, discard]}
            status: {type: string, enum: [running, finished, cancelled]}
            count: {type: integer, format: int64, description: How many matched at its start.}
            done: {type: integer, format: int64}
            refused: {type: integer, format: int64, description: 'At its end: those that were gone, or of deleted schedules.'}
            actor: {type: string}
            created_at: {type: string, format: date-time}
    LetterTasks:
      type: object
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/LetterTask'}}
        next_cursor: {type: string, nullable: true}
    Forecast:
      type: object
      properties:
        from: {type: string, format: date-time, description: The start of the present minute.}
        to: {type: string, format: date-time}
        fires: {type: integer, format: int64}
        targets_left_out: {type: integer}
        targets:
          type: array
          description: The 100 with the highest peaks.
          items:
            type: object
            properties:
              target: {type: string}
              fires: {type: integer, format: int64}
              per_minute: {type: array, items: {type: integer, format: int64}, description: '1,441 minutes, beginning at `from`.'}
              peaks:
                type: array
                items:
                  type: object
                  properties:
                    at: {type: string, format: date-time}
                    fires: {type: integer, format: int64}
                    timings_left_out: {type: integer}
                    timings:
                      type: array
                      items:
                        allOf:
                          - $ref: '#/components/schemas/Timing'
                          - type: object
                            properties:
                              description: {type: string}
                              jitter_ms: {type: integer}
                              schedules: {type: integer, format: int64}
                              fires: {type: integer, format: int64}
                              filters: {type: object, additionalProperties: {type: string}, description: They list exactly these schedules.}
                              examples: {$ref: '#/components/schemas/Names'}
    ExpiredCursor:
      allOf:
        - $ref: '#/components/schemas/Problem'
        - type: object
          required: [next_cursor]
          properties:
            next_cursor: {type: string, description: The cursor to go on from.}
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        plan: {type: object, description: 'If a `plan_token` is out of date, what a dry run answers now.'}
        errors:
          type: array
          items:
            type: object
            properties:
              field: {type: string}
              detail: {type: string}
