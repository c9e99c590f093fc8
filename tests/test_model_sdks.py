"""The scripted model, as the official SDKs see it. Each test imports its SDK, because that takes seconds."""

import json
import re

import pytest

WEATHER = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
CITIES = [{"city": "Oslo"}, {"city": "Zürich"}]
USAGE = {"input": 900, "cached": 100, "output": 7}
ERRORS = {
    400: "BadRequestError",
    401: "AuthenticationError",
    403: "PermissionDeniedError",
    404: "NotFoundError",
    429: "RateLimitError",
    500: "InternalServerError",
}
SCRIPT = {
    "hello": {"thinking": "A greeting.\nBe brief.", "text": "Hi,\n世界", "usage": USAGE, "chunk": 2},
    "weather": [
        {"text": "Looking.", "calls": [{"tool": "weather", "input": city} for city in CITIES], "chunk": 5},
        {"text": "It is {{degrees}}.", "capture": {"degrees": re.compile(r"(\d+) degrees")}},
    ],
    "flaky": [{"status": 503, "retry_after": 0.001}, {"status": 429, "retry_after": 0.001}, "ok"],
    "book": '{"title": "Emma"}',
    "slow": {"text": "late", "delay": 60},
    "broken": {"text": "Half", "disconnect": True},
    **{f"status {status}": {"status": status, "error": "Out of cheese"} for status in [*ERRORS, 503, 529]},
}
each_way = pytest.mark.parametrize("streamed", [False, True], ids=["whole", "streamed"])


@pytest.fixture(autouse=True)
def model(tui_model):
    tui_model.script(SCRIPT)
    return tui_model


def user(text):
    return [{"role": "user", "content": text}]


def book_class():
    import pydantic

    return pydantic.create_model("Book", title=(str, ...))


def check_errors(sdk, ask):
    for status, name in ERRORS.items():
        with pytest.raises(getattr(sdk, name), match="Out of cheese") as failure:
            ask(f"status {status}")
        assert failure.value.request_id
    with pytest.raises(sdk.BadRequestError, match="no reply to the prompt"):
        ask("unheard of")
    with pytest.raises(sdk.BadRequestError, match="offers no such tool"):
        ask("weather")
    with pytest.raises(sdk.APITimeoutError):
        ask("slow", timeout=0.05)
    with pytest.raises(sdk.APIConnectionError):
        ask("broken")


class TestAnthropic:
    @pytest.fixture
    def client(self):
        import anthropic

        # The strict mode refuses a response that lacks a field of the SDK's types.
        with anthropic.Anthropic(max_retries=0, _strict_response_validation=True) as client:
            yield client

    def send(self, client, messages, streamed=False, **options):
        options |= {"model": "any", "max_tokens": 100, "messages": messages}
        if not streamed:
            return client.messages.create(**options)
        with client.messages.stream(**options) as stream:
            return stream.get_final_message()

    @each_way
    def test_text_thinking_and_usage(self, client, streamed):
        message = self.send(client, user("hello"), streamed)
        thinking, text = message.content
        assert (thinking.thinking, text.text) == ("A greeting.\nBe brief.", "Hi,\n世界")
        assert thinking.signature
        assert (message.model, message.stop_reason) == ("any", "end_turn")
        usage = message.usage
        assert (usage.input_tokens, usage.cache_read_input_tokens, usage.output_tokens) == (800, 100, 7)

    @each_way
    def test_parallel_calls_and_their_results(self, client, streamed):
        tools = [{"name": "weather", "input_schema": WEATHER}]
        first = self.send(client, user("weather"), streamed, tools=tools)
        calls = first.content[1:]
        assert (first.stop_reason, [call.input for call in calls]) == ("tool_use", CITIES)
        results = [{"type": "tool_result", "tool_use_id": call.id, "content": "9 degrees"} for call in calls]
        history = [*user("weather"), {"role": "assistant", "content": first.content}, *user(results)]
        assert self.send(client, history, streamed, tools=tools).content[0].text == "It is 9."

    def test_the_helpers(self, client):
        import anthropic

        @anthropic.beta_tool
        def weather(city: str) -> str:
            """Tells the weather."""
            return f"{len(city)} degrees"

        common = {"model": "any", "max_tokens": 100}
        runner = client.beta.messages.tool_runner(messages=user("weather"), tools=[weather], **common)
        assert runner.until_done().content[0].text == "It is 6."
        with client.messages.stream(messages=user("hello"), **common) as stream:
            assert list(stream.text_stream) == ["Hi", ",\n", "世界"]
        parsed = client.messages.parse(messages=user("book"), output_format=book_class(), **common)
        assert parsed.parsed_output.title == "Emma"

    def test_tokens_and_models(self, client):
        assert client.messages.count_tokens(model="any", messages=user("word" * 99)).input_tokens == 100
        assert [model.id for model in client.models.list()] == ["scripted"]
        assert client.models.retrieve("other").id == "other"

    def test_errors(self, client):
        import anthropic

        check_errors(anthropic, lambda text, **options: self.send(client, user(text), **options))
        with pytest.raises(anthropic.APIStatusError, match="overloaded_error"):
            self.send(client, user("status 529"), streamed=True)
        assert self.send(client.with_options(max_retries=2), user("flaky")).content[0].text == "ok"


@pytest.fixture
def openai_client():
    import openai

    with openai.OpenAI(max_retries=0, _strict_response_validation=True) as client:
        yield client


class TestResponses:
    def send(self, client, given, streamed=False, **options):
        if not streamed:
            return client.responses.create(model="any", input=given, **options)
        with client.responses.stream(model="any", input=given, **options) as stream:
            numbers = [event.sequence_number for event in stream]
            assert numbers == list(range(len(numbers)))
            return stream.get_final_response()

    @each_way
    def test_text_thinking_and_usage(self, openai_client, streamed):
        response = self.send(openai_client, "hello", streamed)
        assert (response.status, response.model, response.output_text) == ("completed", "any", "Hi,\n世界")
        assert response.output[0].summary[0].text == "A greeting.\nBe brief."
        assert (response.usage.total_tokens, response.usage.input_tokens_details.cached_tokens) == (907, 100)

    @each_way
    def test_parallel_calls_and_their_results(self, openai_client, streamed):
        tools = [{"type": "function", "name": "weather", "parameters": WEATHER, "strict": False}]
        first = self.send(openai_client, user("weather"), streamed, tools=tools)
        calls = first.output[1:]
        assert [json.loads(call.arguments) for call in calls] == CITIES
        results = [
            {"type": "function_call_output", "call_id": call.call_id, "output": "9 degrees"} for call in calls
        ]
        repeated = self.send(openai_client, [*user("weather"), *first.output, *results], streamed)
        referred = self.send(openai_client, results, streamed, previous_response_id=first.id)
        assert (repeated.output_text, referred.output_text) == ("It is 9.", "It is 9.")

    @each_way
    def test_a_freeform_tool(self, openai_client, model, streamed):
        model.script({"create": {"write": {"path": "a.txt", "content": "one\n"}}})
        tools = [{"type": "custom", "name": "apply_patch"}]
        [call] = self.send(openai_client, "create", streamed, tools=tools).output
        assert call.input == "*** Begin Patch\n*** Add File: a.txt\n+one\n*** End Patch"

    def test_parsing_tokens_and_models(self, openai_client):
        responses = openai_client.responses
        assert (
            responses.parse(model="any", input="book", text_format=book_class()).output_parsed.title == "Emma"
        )
        assert responses.input_tokens.count(model="any", input="word" * 99).input_tokens == 100
        assert [model.id for model in openai_client.models.list()] == ["scripted"]
        assert openai_client.models.retrieve("other").id == "other"

    def test_errors(self, openai_client):
        import openai

        check_errors(openai, lambda text, **options: self.send(openai_client, text, **options))
        assert self.send(openai_client.with_options(max_retries=2), "flaky").output_text == "ok"
        with pytest.raises(openai.BadRequestError, match="the previous response"):
            self.send(openai_client, "hello", previous_response_id="resp_none")
        with pytest.raises(openai.NotFoundError, match="does not serve"):
            openai_client.embeddings.create(model="any", input="hello")


class TestChatCompletions:
    def send(self, client, messages, streamed=False, **options):
        options |= {"model": "any", "messages": messages}
        if not streamed:
            return client.chat.completions.create(**options)
        with client.chat.completions.stream(stream_options={"include_usage": True}, **options) as stream:
            return stream.get_final_completion()

    @each_way
    def test_text_thinking_and_usage(self, openai_client, streamed):
        completion = self.send(
            openai_client, [{"role": "system", "content": "slow"}, *user("hello")], streamed
        )
        [choice] = completion.choices
        assert (choice.message.content, choice.finish_reason) == ("Hi,\n世界", "stop")
        assert choice.message.reasoning_content == "A greeting.\nBe brief."
        assert (completion.usage.prompt_tokens, completion.usage.total_tokens) == (900, 907)

    @each_way
    def test_parallel_calls_and_their_results(self, openai_client, streamed):
        tools = [{"type": "function", "function": {"name": "weather", "parameters": WEATHER}}]
        [first] = self.send(openai_client, user("weather"), streamed, tools=tools).choices
        calls = first.message.tool_calls
        assert first.finish_reason == "tool_calls"
        assert [json.loads(call.function.arguments) for call in calls] == CITIES
        results = [{"role": "tool", "tool_call_id": call.id, "content": "9 degrees"} for call in calls]
        second = self.send(openai_client, [*user("weather"), first.message, *results], streamed)
        assert second.choices[0].message.content == "It is 9."

    def test_parsing(self, openai_client):
        completions = openai_client.chat.completions
        completion = completions.parse(model="any", messages=user("book"), response_format=book_class())
        assert completion.choices[0].message.parsed.title == "Emma"

    def test_errors(self, openai_client):
        import openai

        check_errors(openai, lambda text, **options: self.send(openai_client, user(text), **options))
        retried = self.send(openai_client.with_options(max_retries=2), user("flaky"), streamed=True)
        assert retried.choices[0].message.content == "ok"


class TestGemini:
    @pytest.fixture
    def client(self):
        from google import genai

        with genai.Client() as client:
            yield client

    def send(self, client, text, streamed=False, **config):
        """Returns the chunks of the response."""
        if streamed:
            return list(client.models.generate_content_stream(model="any", contents=text, config=config))
        return [client.models.generate_content(model="any", contents=text, config=config)]

    @each_way
    def test_text_thinking_and_usage(self, client, streamed):
        chunks = self.send(client, "hello", streamed)
        parts = [part for chunk in chunks for part in chunk.parts]
        assert "".join(part.text for part in parts if part.thought) == "A greeting.\nBe brief."
        assert "".join(chunk.text or "" for chunk in chunks) == "Hi,\n世界"
        assert chunks[-1].candidates[0].finish_reason == "STOP"
        assert chunks[-1].usage_metadata.total_token_count == 907

    @each_way
    def test_a_chat_that_calls_functions_by_itself(self, client, model, streamed):
        def weather(city: str) -> str:
            """Tells the weather."""
            return f"{len(city)} degrees"

        chat = client.chats.create(model="any", config={"tools": [weather]})
        chunks = list(chat.send_message_stream("weather")) if streamed else [chat.send_message("weather")]
        assert "".join(chunk.text or "" for chunk in chunks).endswith("It is 6.")
        assert model.requests()[-1].tool_results == ["4 degrees", "6 degrees"]
        assert chat.send_message("hello").text == "Hi,\n世界"

    def test_parsing_tokens_and_models(self, client):
        [response] = self.send(
            client, "book", response_mime_type="application/json", response_schema=book_class()
        )
        assert response.parsed.title == "Emma"
        assert client.models.count_tokens(model="any", contents="word" * 99).total_tokens == 100
        assert [model.name for model in client.models.list()] == ["models/scripted"]
        assert client.models.get(model="other").name == "models/other"

    def test_errors(self, client):
        from google.genai import errors

        with pytest.raises(errors.ClientError, match=r"429 RESOURCE_EXHAUSTED.*Out of cheese"):
            self.send(client, "status 429")
        with pytest.raises(errors.ServerError, match="503 UNAVAILABLE"):
            self.send(client, "status 503", streamed=True)
        retries = {"retry_options": {"attempts": 3, "initial_delay": 0.001, "max_delay": 0.001}}
        assert self.send(client, "flaky", http_options=retries)[0].text == "ok"
