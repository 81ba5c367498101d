import torch

from bot.learn.examples import CLEAN, EDITED, NO_TAG, NOT_A_WORD
from bot.learn.losses import ranking_loss, sentence_loss, tag_loss


def slopes(loss, tags):
    """For each piece: whether the loss wants it more suspect (1), less (-1), or doesn't care (0)."""
    logits = torch.zeros((1, len(tags), 3), requires_grad=True)
    loss(logits, torch.tensor([tags])).backward()
    return logits.grad[0, :, CLEAN].sign().tolist()


def test_an_unjudged_edit_teaches_only_which_word_ranks_first():
    tags = [NOT_A_WORD, NO_TAG, EDITED, NO_TAG]
    assert slopes(ranking_loss, tags) == [0, -1, 1, -1]
    assert slopes(tag_loss, tags) == [0, 0, 0, 0]


def test_a_clean_sentence_has_nothing_to_rank():
    tags = [NOT_A_WORD, CLEAN, CLEAN]
    assert slopes(ranking_loss, tags) == [0, 0, 0]
    assert slopes(tag_loss, tags) == [0, -1, -1]


def test_a_sentence_without_a_label_moves_no_score():
    logits = torch.zeros(3, requires_grad=True)
    sentence_loss(logits, [True, None, False]).backward()
    assert logits.grad.sign().tolist() == [-1, 0, 1]
