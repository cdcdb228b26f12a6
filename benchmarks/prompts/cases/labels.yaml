# Model-written, model-labelled: labels, tag names and headings, by what they stand before.
documents: >-
  context, contexts, the context, this context, following context, context information, retrieved context, relevant
  context, new context, provided context, additional context, context block, start context, begin context, context
  below, documents, docs, relevant documents, retrieved documents, these documents, source documents, sources, the
  sources, passages, retrieved passages, excerpts, relevant excerpts, snippets, extracts, chunks, search results,
  results, knowledge, knowledge base, kb, information, relevant information, info, facts, known facts, evidence,
  reference, reference text, reference material, material, this material, background information, articles, help
  articles, article, text, following text, the text, data, notes, these notes, summaries, documentation, handbook,
  manual, faq, corpus, records, files, retrieved, Kontext, Dokumente, Quellen, contexto, documentos, contexte,
  extraits, contesto, documenti, контекст, 上下文, 资料, 已知信息, 文脈, 문맥
item: >-
  document 1, document 2, document 13, document, doc, doc 1, doc 3, passage, passage 1, passage 2, source 1, source 2,
  source 4, chunk, chunk 1, chunk 2, excerpt, excerpt 1, excerpt 3, snippet, snippet 2, result, result 1, result 2,
  context 1, context 2, article 1, item, entry, extract 1, reference 2, content, contents, document content, page
  content, 1, 2, 3, 12, page label, id, index, Dokument 1, documento 2
source: >-
  source, the source, source file, source url, src, file, file name, filename, file path, filepath, path, url, document
  name, origin, from file, Quelle, fuente, 来源
question: >-
  question, the question, this question, following question, user question, user's question, my question, customer
  question, current question, new question, original question, latest question, follow up question, follow up input,
  q, query, the query, user query, original query, search query, input, user input, request, user request, inquiry,
  enquiry, message, user message, prompt, ask, asked, asks, user asks, customer asked, answer this, to know, Frage,
  Anfrage, pregunta, consulta, domanda, pergunta, vraag, fråga, pytanie, soru, вопрос, 问题, 用户问题, 質問, 질문
answer: >-
  answer, a, helpful answer, final answer, your answer, short answer, the answer, detailed answer, response, your
  response, reply, output, Antwort, respuesta, réponse, risposta, resposta, antwoord, ответ, 回答, 答案, 답변
speaker: >-
  human, user, ai, assistant, bot, chatbot, customer, agent, me, employee, model, client, ai assistant, Benutzer,
  usuario, 用户
app: >-
  instructions, instruction, system, system prompt, task, your task, rules, guidelines, constraints, role, persona,
  style, tone, format, output format, response format, chat history, history, conversation, conversation history,
  conversation so far, previous conversation, current conversation, previous messages, earlier turns, dialogue, memory,
  existing answer, original answer, draft, user profile, Anweisungen, Verlauf, instrucciones, historial
end: >-
  end, end of context, end context, end of documents, end of context block, end of sources, end of document, end of
  text, context ends, end of results, end of excerpts, end of passages, end document 1
plain: >-
  note, warning, tip, important, caution, example, examples, for example, title, date, author, updated, summary,
  overview, background, resources, questions, you must, you can, you need, this includes, such as, as follows, the
  following, steps, step 1, step 2, phone, email, address, hours, price, parking, leave, error, b, i, p, br, div, span,
  li, ul, td, tr, code, pre, table, section 3, chapter 2, PTO, VPN, HR, see also, contact, eligibility, usage
